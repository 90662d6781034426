import type { Band, Framing } from './framing.ts';

/**
 * A Hann window scaled so that, by Parseval's theorem, a steady sound's bins sum to its mean
 * square.
 */
export function windowTable(
  { windowLength, fftSize }: Framing,
  channelCount: number,
): Float32Array<ArrayBuffer> {
  const sumOfSquares = (3 / 8) * windowLength;
  const scale = 1 / Math.sqrt(fftSize * sumOfSquares * channelCount);
  return Float32Array.from({ length: fftSize }, (_, i) =>
    i < windowLength ? scale * Math.sin((Math.PI * i) / windowLength) ** 2 : 0,
  );
}

export function twiddleTable({ fftSize }: Framing): Float32Array<ArrayBuffer> {
  const table = new Float32Array(2 * fftSize);
  for (let k = 0; k < fftSize; k++) {
    table[2 * k] = Math.cos((2 * Math.PI * k) / fftSize);
    table[2 * k + 1] = -Math.sin((2 * Math.PI * k) / fftSize);
  }
  return table;
}

/** Each band's two edges in bins, cut off at Nyquist. */
export function edgeTable(
  bands: Band[],
  { fftSize }: Framing,
  sampleRate: number,
): Float32Array<ArrayBuffer> {
  const edges = bands.flatMap(({ lowHz, highHz }) => [lowHz, highHz]);
  return Float32Array.from(edges, (hertz) => Math.min(hertz / sampleRate, 0.5) * fftSize);
}
