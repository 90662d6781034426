// Plain double-precision definitions that the kernels are held to.
import FFT from 'fft.js';

export function referenceRms({ channels }, hopLength) {
  return Array.from({ length: Math.ceil(channels[0].length / hopLength) }, (_, hop) => {
    const all = channels.flatMap((c) => [...c.subarray(hop * hopLength, (hop + 1) * hopLength)]);
    return Math.sqrt(all.reduce((sum, value) => sum + value * value, 0) / all.length);
  });
}

/** The energy of each band at one hop: each channel has its own FFT, and they add as power. */
export function referenceBands({ sampleRate, channels }, hopLength, bands, hop) {
  const length = 4 * hopLength;
  const size = Math.max(512, 2 ** Math.ceil(Math.log2(length)));
  const hann = Array.from({ length }, (_, i) => 0.5 - 0.5 * Math.cos((2 * Math.PI * i) / length));
  const scale = 1 / (size * channels.length * hann.reduce((sum, w) => sum + w * w, 0));
  const start = (hop + 0.5) * hopLength - length / 2;
  const fft = new FFT(size);
  const power = new Array(size / 2 + 1).fill(0);
  for (const channel of channels) {
    const input = Array.from(
      { length: size },
      (_, i) => (channel[start + i] ?? 0) * (hann[i] ?? 0),
    );
    const spectrum = fft.createComplexArray();
    fft.transform(spectrum, fft.toComplexArray(input, null));
    for (let k = 0; k < size; k++) {
      power[Math.min(k, size - k)] += scale * (spectrum[2 * k] ** 2 + spectrum[2 * k + 1] ** 2);
    }
  }
  const binHz = sampleRate / size;
  return bands.map(({ lowHz, highHz }, band) => {
    const low = band === 0 ? 0 : lowHz;
    const high = band === bands.length - 1 ? Infinity : highHz;
    return power.reduce((sum, value, k) => {
      const from = Math.max(0, (k - 0.5) * binHz);
      const to = Math.min(sampleRate / 2, (k + 0.5) * binHz);
      return sum + (value * Math.max(0, Math.min(to, high) - Math.max(from, low))) / (to - from);
    }, 0);
  });
}

/** The F-measure of two ascending lists of times, matched one to one within `tolerance`. */
export function fMeasure(found, truth, tolerance) {
  let [i, j, matches] = [0, 0, 0];
  while (i < found.length && j < truth.length) {
    if (Math.abs(found[i] - truth[j]) <= tolerance) [i, j, matches] = [i + 1, j + 1, matches + 1];
    else if (found[i] < truth[j]) i++;
    else j++;
  }
  return (2 * matches) / (found.length + truth.length);
}
