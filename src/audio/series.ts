// Sums over series of hops or beats. Ranges include both ends, and are zero beyond the series.

export function greatestOver(values: Float32Array, from: number, to: number): number {
  let found = 0;
  const end = Math.min(to, values.length - 1);
  for (let i = Math.max(from, 0); i <= end; i++) if (values[i] > found) found = values[i];
  return found;
}

export function meanOver(values: Float32Array, from: number, to: number): number {
  let sum = 0;
  const end = Math.min(to, values.length - 1);
  for (let i = Math.max(from, 0); i <= end; i++) sum += values[i];
  return sum / (to - from + 1);
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

export function rootMeanSquare(values: number[]): number {
  return Math.sqrt(mean(values.map((value) => value * value)));
}

export function indexOfGreatest(values: ArrayLike<number>, from = 0): number {
  let best = from;
  for (let i = from + 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** How many of the ascending `marks` have passed, less one, running on between and beyond them. */
export function positionAmong(marks: number[], time: number): number {
  let low = 0;
  let high = marks.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (marks[middle] <= time) low = middle;
    else high = middle;
  }
  return low + (time - marks[low]) / (marks[high] - marks[low]);
}
