import { inSlices } from '../pacing.ts';
import { harmonyChanges, type Usual } from './accents.ts';
import type { Envelopes } from './envelopes.ts';
import type { Onset } from './onsets.ts';
import { indexOfGreatest, meanOver } from './series.ts';
import type { Period } from './tempo.ts';

// Beats fall where sound starts, and rather where it is heavy, changes chord or is left to ring.
const STRENGTH_WEIGHT = 0.5;
const ACCENT_WEIGHT = 0.25;
const HARMONY_WEIGHT = 1.5;
const LENGTH_WEIGHT = 2;
const BACKGROUND_REACH = 10;

// A gap between beats costs this times the square of the log of its ratio to the period.
const TIGHTNESS = 150;
const SHORTEST_GAP = 0.7;
const LONGEST_GAP = 1.4;
// Beats start and end with the onsets, give or take 50 ms.
const EDGE_HOPS = 5;

/** How much each hop sounds like a beat. */
async function salience(
  envelopes: Envelopes,
  onsets: Onset[],
  usual: Usual,
  periodAt: Period,
): Promise<Float32Array> {
  const { onset, lowAccent, midAccent, hopCount } = envelopes;
  const rises = new Float32Array(hopCount);
  // A rise in amplitude peaks a hop later than the rise in its logarithm.
  await inSlices(hopCount - 1, (hop) => {
    const accent = lowAccent[hop + 1] / usual.low + midAccent[hop + 1] / usual.mid;
    rises[hop] = (STRENGTH_WEIGHT * onset[hop]) / usual.strength + ACCENT_WEIGHT * accent;
  });
  const values = new Float32Array(hopCount);
  await inSlices(hopCount, (hop) => {
    const background = meanOver(rises, hop - BACKGROUND_REACH, hop + BACKGROUND_REACH);
    values[hop] = Math.max(0, rises[hop] - background);
  });

  const hops = onsets.map(({ at }) => at);
  const changes = await harmonyChanges(envelopes, hops, periodAt);
  changes.forEach((change, index) => {
    const hop = hops[index];
    const length = Math.min(((hops[index + 1] ?? Infinity) - hop) / periodAt(hop), 1);
    values[Math.round(hop)] += HARMONY_WEIGHT * change + LENGTH_WEIGHT * length;
  });
  return values;
}

/**
 * The hops of the beats: the chain, about a period apart, that gathers the most salience (Ellis,
 * "Beat Tracking by Dynamic Programming", 2007).
 */
export async function trackBeats(
  envelopes: Envelopes,
  onsets: Onset[],
  usual: Usual,
  periodAt: Period,
): Promise<number[]> {
  const { hopCount } = envelopes;
  const values = await salience(envelopes, onsets, usual, periodAt);
  const scores = new Float64Array(hopCount);
  const previous = new Int32Array(hopCount).fill(-1);
  let period = 0;
  let costs = new Float64Array(0);
  const gapCost = (_: unknown, gap: number): number => TIGHTNESS * Math.log(gap / period) ** 2;
  await inSlices(hopCount, (hop) => {
    if (periodAt(hop) !== period) {
      period = periodAt(hop);
      costs = new Float64Array(Math.ceil(LONGEST_GAP * period)).map(gapCost);
    }
    let best = hop < period ? 0 : -Infinity;
    const longest = Math.min(costs.length - 1, hop);
    for (let gap = Math.ceil(SHORTEST_GAP * period); gap <= longest; gap++) {
      const score = scores[hop - gap] - costs[gap];
      if (score <= best) continue;
      best = score;
      previous[hop] = hop - gap;
    }
    scores[hop] = best + values[hop];
  });

  const beats: number[] = [];
  const last = indexOfGreatest(scores, Math.max(hopCount - Math.round(period), 0));
  for (let hop = last; hop >= 0; hop = previous[hop]) beats.push(hop);
  const [from, to] = [onsets[0].at - EDGE_HOPS, onsets[onsets.length - 1].at + EDGE_HOPS];
  return beats.reverse().filter((hop) => hop >= from && hop <= to);
}
