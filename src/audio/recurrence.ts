import type { Usual } from './accents.ts';
import type { Onset } from './onsets.ts';

/** The longest interval looked at, in hops: eight beats at 70 a minute. */
export const MAX_LAG = 640;

// Players stray from the grid by about 18 ms.
const TIMING_HOPS = 1.7;
const BLUR_REACH = 4;
const BLUR = Float64Array.from({ length: 2 * BLUR_REACH + 1 }, (_, i) =>
  Math.exp(-0.5 * ((i - BLUR_REACH) / TIMING_HOPS) ** 2),
);
// Keeps a few loud hits from outvoting the rest.
const COMPRESSION = 0.75;
const MID_WEIGHT = 0.5;

/** Onsets made comparable: the dot product of two says how strong and how alike they are. */
export function weighOnsets(onsets: Onset[], usual: Usual): Onset[] {
  return onsets.map(({ at, strength, low, mid }) => ({
    at,
    strength: (strength / usual.strength) ** COMPRESSION,
    low: (low / usual.low) ** COMPRESSION,
    mid: MID_WEIGHT * (mid / usual.mid) ** COMPRESSION,
  }));
}

function likeness(a: Onset, b: Onset): number {
  return a.strength * b.strength + a.low * b.low + a.mid * b.mid;
}

/** The autocorrelation of weighed onsets, found from their pairs since there are few. */
export class Recurrence {
  readonly onsetCount: number;
  private readonly values = new Float64Array(MAX_LAG + 1);

  constructor(onsets: Onset[]) {
    this.onsetCount = onsets.length;
    if (onsets.length === 0) return;
    const span = Math.max(onsets[onsets.length - 1].at - onsets[0].at, 1.5 * MAX_LAG);
    const sums = new Float64Array(MAX_LAG + 1 + 2 * BLUR_REACH);
    let self = 0;
    onsets.forEach((first, index) => {
      self += likeness(first, first);
      for (let later = index + 1; later < onsets.length; later++) {
        const lag = onsets[later].at - first.at;
        if (lag >= MAX_LAG) break;
        // Fewer pairs fit into the span at longer lags.
        const weight = likeness(first, onsets[later]) / (1 - lag / span);
        const whole = Math.floor(lag);
        sums[whole + BLUR_REACH] += weight * (whole + 1 - lag);
        sums[whole + BLUR_REACH + 1] += weight * (lag - whole);
      }
    });

    const { values } = this;
    let chance = 0;
    for (let lag = 0; lag <= MAX_LAG; lag++) {
      for (let i = 0; i < BLUR.length; i++) values[lag] += BLUR[i] * sums[lag + i];
      chance += values[lag] / MAX_LAG;
    }
    const range = Math.max(self - chance, self / 4);
    for (let lag = 0; lag <= MAX_LAG; lag++) values[lag] = (values[lag] - chance) / range;
  }

  /** About 0 where onsets are `lag` hops apart only by chance, and 1 where all of them repeat. */
  at(lag: number): number {
    const whole = Math.floor(lag);
    return this.values[whole] + (lag - whole) * (this.values[whole + 1] - this.values[whole]);
  }

  /** The mean at those `multiples` of `period` that are in range. */
  atMultiples(period: number, multiples: number[]): number {
    let sum = 0;
    let count = 0;
    while (count < multiples.length && multiples[count] * period < MAX_LAG) {
      sum += this.at(multiples[count++] * period);
    }
    return sum / count;
  }
}
