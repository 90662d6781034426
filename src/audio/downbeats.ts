import { harmonyChanges, type Usual } from './accents.ts';
import type { Envelopes } from './envelopes.ts';
import { greatestOver, indexOfGreatest, mean } from './series.ts';

// A bar starts with a change of chord and a heavy bass, seldom with the snare, and so do songs.
const HARMONY_BEATS = 2;
const LOW_WEIGHT = 0.6;
const MID_WEIGHT = -0.2;
const FIRST_BEAT_BONUS = 2;
const ACCENT_REACH = 3;
// What a bar of another length costs, in the same units: a clear downbeat earns about 1.
const ODD_BAR_COST = 6;
// Bars of three must fit this much better a beat than bars of four, which are far more common.
const IN_THREE_COST = 0.07;

/** How much more than the others each beat sounds like the start of a bar. */
async function evidence(envelopes: Envelopes, beats: number[], usual: Usual): Promise<number[]> {
  const period = (beats[beats.length - 1] - beats[0]) / (beats.length - 1);
  const changes = await harmonyChanges(envelopes, beats, () => HARMONY_BEATS * period);
  const values = beats.map(Math.round).map((hop, beat) => {
    const [low, mid] = [envelopes.lowAccent, envelopes.midAccent].map((accent) =>
      greatestOver(accent, hop - ACCENT_REACH, hop + ACCENT_REACH),
    );
    return changes[beat] + (LOW_WEIGHT * low) / usual.low + (MID_WEIGHT * mid) / usual.mid;
  });
  const average = mean(values);
  return values.map((value, beat) => (beat === 0 ? FIRST_BEAT_BONUS : value - average));
}

/** The chain of downbeats, nearly always `length` beats apart, with the most evidence. */
function bestBars(values: number[], length: number): { starts: number[]; score: number } {
  const scores = new Float64Array(values.length);
  const previous = new Int32Array(values.length).fill(-1);
  values.forEach((value, beat) => {
    let best = beat < length ? 0 : -Infinity;
    for (let gap = 1; gap < 2 * length && gap <= beat; gap++) {
      const score = scores[beat - gap] - (gap === length ? 0 : ODD_BAR_COST);
      if (score <= best) continue;
      best = score;
      previous[beat] = beat - gap;
    }
    scores[beat] = best + value;
  });
  const last = indexOfGreatest(scores, Math.max(values.length - length, 0));
  const starts: number[] = [];
  for (let beat = last; beat >= 0; beat = previous[beat]) starts.push(beat);
  return { starts: starts.reverse(), score: scores[last] };
}

/** Which of `beats`, given in hops, start a bar. A `beatsPerBar` of 0 chooses 3 or 4. */
export async function findBars(
  envelopes: Envelopes,
  beats: number[],
  usual: Usual,
  beatsPerBar: number,
): Promise<{ starts: number[]; length: number }> {
  const values = await evidence(envelopes, beats, usual);
  const isInThree = (): boolean =>
    bestBars(values, 3).score - IN_THREE_COST * beats.length > bestBars(values, 4).score;
  const length = beatsPerBar || (isInThree() ? 3 : 4);
  return { starts: bestBars(values, length).starts, length };
}
