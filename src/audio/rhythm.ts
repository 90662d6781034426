import type { Scene } from '../scene/schema.ts';
import type { Envelopes } from './envelopes.ts';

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

export const NO_RHYTHM: Rhythm = { onsets: [], beats: [], downbeats: [], bpm: null, arrivals: [] };

export function findRhythm(envelopes: Envelopes, corrections: Corrections): Rhythm {
  void [envelopes, corrections];
  return NO_RHYTHM;
}
