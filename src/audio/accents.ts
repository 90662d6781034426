import { inSlices } from '../pacing.ts';
import type { Envelopes } from './envelopes.ts';
import type { Onset } from './onsets.ts';
import { meanOver, rootMeanSquare } from './series.ts';

// A range with less than this share of the other's accents holds only spill, and is not turned up.
const SPILL_SHARE = 0.2;
// The least change of harmony that is taken as a song's usual one.
const USUAL_CHANGE = 0.1;

/** The size of a usual onset in this song, by which its onsets are compared. */
export type Usual = Omit<Onset, 'at'>;

export function usualOnset(onsets: Onset[]): Usual {
  const [strength, low, mid] = (['strength', 'low', 'mid'] as const).map(
    (name) => rootMeanSquare(onsets.map((onset) => onset[name])) || 1,
  );
  return { strength, low: Math.max(low, SPILL_SHARE * mid), mid: Math.max(mid, SPILL_SHARE * low) };
}

/**
 * How much the notes after each of `hops` differ from those before it, where 1 is usual for the
 * song: the cosine distance of the two pitch-class profiles, each `reachAt(hop)` hops long.
 */
export async function harmonyChanges(
  { pitches }: Envelopes,
  hops: number[],
  reachAt: (hop: number) => number,
): Promise<number[]> {
  const changes: number[] = [];
  await inSlices(hops.length, (index) => {
    const hop = Math.round(hops[index]);
    const reach = Math.round(reachAt(hop));
    let both = 0;
    let earlier = 0;
    let later = 0;
    for (const pitch of pitches) {
      // The windows of the hops in between straddle the change.
      const before = meanOver(pitch, hop - reach, hop - 2) ** 2;
      const after = meanOver(pitch, hop + 2, hop + reach) ** 2;
      both += before * after;
      earlier += before * before;
      later += after * after;
    }
    changes.push(1 - both / Math.sqrt(earlier * later) || 0);
  });
  const usual = Math.max(rootMeanSquare(changes), USUAL_CHANGE);
  return changes.map((change) => change / usual);
}
