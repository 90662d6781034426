import type { Scene } from '../scene/schema.ts';
import { usualOnset } from './accents.ts';
import { trackBeats } from './beats.ts';
import { findBars } from './downbeats.ts';
import type { Envelopes } from './envelopes.ts';
import { pickOnsets, strongOnsets } from './onsets.ts';
import { weighOnsets } from './recurrence.ts';
import { mean, positionAmong } from './series.ts';
import { findPeriod } from './tempo.ts';

/** Times are in seconds, in order. */
export interface Rhythm {
  onsets: number[];
  beats: number[];
  downbeats: number[];
  /** Null when the music has no pulse; there are then no beats or downbeats. */
  bpm: number | null;
  /** When laser cubes arrive: on the beats, or without a pulse on the few strong onsets. */
  arrivals: number[];
}

export type Corrections = Pick<Scene['audio'], 'tempo' | 'firstDownbeat' | 'beatsPerBar'>;

const SLOWEST_BPM = 20;
// A downbeat given this close to a beat means that beat; any other moves the beats to it.
const SAME_BEAT_SECONDS = 0.07;

/** Beats exactly `period` apart throughout `[0, end)`, one of them at `anchor`. */
function steadyBeats(period: number, anchor: number, end: number): number[] {
  const first = anchor % period;
  return Array.from({ length: Math.ceil((end - first) / period) }, (_, i) => first + i * period);
}

/** Moves every beat by the same part of a beat, so that one falls on `anchor`. */
function moveBeats(beats: number[], anchor: number, tolerance: number): number[] {
  const position = positionAmong(beats, anchor);
  const shift = position - Math.round(position);
  const gapAt = (beat: number): number => {
    const other =
      beat + Math.sign(shift) in beats ? beat + Math.sign(shift) : beat - Math.sign(shift);
    return Math.abs(beats[other] - beats[beat]);
  };
  if (Math.abs(shift) * gapAt(0) <= tolerance) return beats;
  return beats.map((hop, beat) => hop + shift * gapAt(beat)).filter((hop) => hop >= 0);
}

/** The mean of the gaps within a tenth of their median, which is finer than a hop. */
function usualGap(beats: number[]): number {
  const gaps = beats.slice(1).map((hop, beat) => hop - beats[beat]);
  const median = gaps.toSorted((a, b) => a - b)[gaps.length >> 1];
  return mean(gaps.filter((gap) => Math.abs(gap / median - 1) < 0.1));
}

/** Works in slices, since a song of hours takes seconds. */
export async function findRhythm(envelopes: Envelopes, corrections: Corrections): Promise<Rhythm> {
  const { hopCount, hopSeconds } = envelopes;
  const onsets = await pickOnsets(envelopes);
  const usual = usualOnset(onsets);
  const givenBpm = corrections.tempo > 0 ? Math.max(corrections.tempo, SLOWEST_BPM) : undefined;
  const anchor =
    corrections.firstDownbeat >= 0 ? corrections.firstDownbeat / hopSeconds : undefined;

  const findBeats = async (): Promise<number[]> => {
    const periodAt = await findPeriod(weighOnsets(onsets, usual), hopCount, hopSeconds);
    if (!givenBpm) return periodAt ? trackBeats(envelopes, onsets, usual, periodAt) : [];
    const period = 60 / givenBpm / hopSeconds;
    if (periodAt && anchor === undefined) return trackBeats(envelopes, onsets, usual, () => period);
    return steadyBeats(period, anchor ?? onsets.at(0)?.at ?? 0, hopCount);
  };
  let beats = await findBeats();
  if (anchor !== undefined && beats.length > 1) {
    beats = moveBeats(beats, anchor, SAME_BEAT_SECONDS / hopSeconds);
  }

  const onsetTimes = onsets.map(({ at }) => at * hopSeconds);
  if (beats.length < 2) {
    const arrivals = strongOnsets(onsets).map(({ at }) => at * hopSeconds);
    return { onsets: onsetTimes, beats: [], downbeats: [], bpm: null, arrivals };
  }

  const times = beats.map((hop) => hop * hopSeconds);
  const bars = await findBars(envelopes, beats, usual, corrections.beatsPerBar);
  const first = anchor === undefined ? undefined : Math.round(positionAmong(beats, anchor));
  return {
    onsets: onsetTimes,
    beats: times,
    downbeats:
      first === undefined
        ? bars.starts.map((beat) => times[beat])
        : times.filter((_, beat) => (beat - first) % bars.length === 0),
    bpm: givenBpm ?? 60 / (usualGap(beats) * hopSeconds),
    arrivals: [...times],
  };
}
