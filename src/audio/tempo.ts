import { inSlices } from '../pacing.ts';
import { clamp } from '../scene/easing.ts';
import type { Onset } from './onsets.ts';
import { Recurrence } from './recurrence.ts';
import { indexOfGreatest } from './series.ts';

/** The beat's length at any hop, in hops. */
export type Period = (hop: number) => number;

const MIN_BPM = 45;
const MAX_BPM = 205;
// One per cent apart.
const TEMPI = 160;
// Of the tempi that fit, listeners tap the one nearest to this, give or take an octave.
const PREFERRED_BPM = 125;
const PREFERENCE_OCTAVES = 1.1;

// The tempo is found in sections of 12 s, one every 3 s. In hops:
const SECTION_STEP = 281;
const SECTION_HOPS = 4 * SECTION_STEP;
// What a change of tempo between sections costs, where a perfect fit earns about 1.
const DRIFT_REACH = 3;
const DRIFT_COST = 0.033;
const JUMP_COST = 1;

// A beat recurs after one beat, half a bar, a bar and two bars, and is usually split in two.
const IN_FOUR = [1, 2, 4, 8];
const IN_THREE = [1, 3, 6];
const IN_THREE_WEIGHT = 0.85;
const SPLIT_WEIGHT = 0.25;

// Onsets at random times reach a fit of about 0.1; music with a beat, 0.3 to 0.9.
const MIN_FIT = 0.2;
const MIN_ONSETS = 6;

function fit(section: Recurrence, period: number): number {
  const inThree = IN_THREE_WEIGHT * section.atMultiples(period, IN_THREE);
  return Math.max(section.atMultiples(period, IN_FOUR), inThree);
}

async function cutSections(onsets: Onset[], hopCount: number): Promise<Recurrence[]> {
  const count = Math.max(1, Math.round((hopCount - SECTION_HOPS) / SECTION_STEP) + 1);
  let [from, to] = [0, 0];
  const sections: Recurrence[] = [];
  await inSlices(count, (section) => {
    const start = section * SECTION_STEP;
    const end = section === count - 1 ? Infinity : start + SECTION_HOPS;
    while (from < onsets.length && onsets[from].at < start) from++;
    while (to < onsets.length && onsets[to].at < end) to++;
    sections.push(new Recurrence(onsets.slice(from, to)));
  });
  return sections;
}

/** Each section's period, on the best path through all of them (Viterbi). */
async function bestPeriods(sections: Recurrence[], hopSeconds: number): Promise<number[]> {
  const bpms = Array.from(
    { length: TEMPI },
    (_, i) => MIN_BPM * (MAX_BPM / MIN_BPM) ** (i / (TEMPI - 1)),
  );
  const periods = bpms.map((bpm) => 60 / bpm / hopSeconds);
  const preferences = bpms.map((bpm) =>
    Math.exp(-0.5 * (Math.log2(bpm / PREFERRED_BPM) / PREFERENCE_OCTAVES) ** 2),
  );
  const origins = new Uint8Array(sections.length * TEMPI);
  let scores = new Float64Array(TEMPI);
  await inSlices(sections.length, (index) => {
    const section = sections[index];
    const before = scores;
    const leader = indexOfGreatest(before);
    scores = new Float64Array(TEMPI);
    for (let tempo = 0; tempo < TEMPI; tempo++) {
      let origin = leader;
      let carried = before[leader] - JUMP_COST;
      const last = Math.min(tempo + DRIFT_REACH, TEMPI - 1);
      for (let near = Math.max(tempo - DRIFT_REACH, 0); near <= last; near++) {
        const drifted = before[near] - DRIFT_COST * Math.abs(near - tempo);
        if (drifted <= carried) continue;
        origin = near;
        carried = drifted;
      }
      const period = periods[tempo];
      const split = Math.max(0, Math.min(section.at(period), section.at(period / 2)));
      scores[tempo] = carried + preferences[tempo] * (fit(section, period) + SPLIT_WEIGHT * split);
      origins[index * TEMPI + tempo] = origin;
    }
  });

  const path = new Array<number>(sections.length);
  for (let index = sections.length - 1, tempo = indexOfGreatest(scores); index >= 0; index--) {
    path[index] = periods[tempo];
    tempo = origins[index * TEMPI + tempo];
  }
  return path;
}

/** The beat's length through the song, or undefined if its weighed onsets have no pulse. */
export async function findPeriod(
  onsets: Onset[],
  hopCount: number,
  hopSeconds: number,
): Promise<Period | undefined> {
  if (onsets.length < MIN_ONSETS) return undefined;
  const sections = await cutSections(onsets, hopCount);
  const periods = await bestPeriods(sections, hopSeconds);
  const total = sections.reduce((sum, { onsetCount }) => sum + onsetCount, 0);
  const overSong = (measure: (section: Recurrence, period: number) => number): number =>
    sections.reduce(
      (sum, section, i) => sum + (measure(section, periods[i]) * section.onsetCount) / total,
      0,
    );
  const at = (...multiples: number[]): number =>
    overSong((section, period) => section.atMultiples(period, multiples));

  // A bare pulse has no accents to choose a level by: its own rate is the tempo, preferred or not.
  const bpm = 60 / hopSeconds / overSong((_, period) => period);
  const isHalved = at(0.5) > 0.7 && at(0.5, 1.5) > 0.9 * at(1, 2) && 2 * bpm <= MAX_BPM;
  const isDoubled = at(1, 3) < 0.1 * at(2, 4) && bpm / 2 >= MIN_BPM;
  const factor = isHalved ? 0.5 : isDoubled ? 2 : 1;

  if (overSong((section, period) => fit(section, factor * period)) < MIN_FIT) return undefined;
  return (hop) => {
    const section = Math.round((hop - SECTION_HOPS / 2) / SECTION_STEP);
    return factor * periods[clamp(section, 0, periods.length - 1)];
  };
}
