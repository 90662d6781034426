// Björn Ottosson's Oklab (2020) in polar form: turning a hue there keeps lightness and colourfulness.
import { encodedChannel, type Rgb } from './colour.ts';
import { clamp } from './easing.ts';

export interface Oklch {
  lightness: number;
  chroma: number;
  /** In radians. */
  hue: number;
}

const CONES_FROM_RGB = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];
const LAB_FROM_CONES = [
  [0.2104542553, 0.793617785, -0.0040720468],
  [1.9779984951, -2.428592205, 0.4505937099],
  [0.0259040371, 0.7827717662, -0.808675766],
];
const CONES_FROM_LAB = [
  [1, 0.3963377774, 0.2158037573],
  [1, -0.1055613458, -0.0638541728],
  [1, -0.0894841775, -1.291485548],
];
const RGB_FROM_CONES = [
  [4.0767416621, -3.3077115913, 0.2309699292],
  [-1.2684380046, 2.6097574011, -0.3413193965],
  [-0.0041960863, -0.7034186147, 1.707614701],
];

const times = (matrix: number[][], [x, y, z]: number[]): number[] =>
  matrix.map((row) => row[0] * x + row[1] * y + row[2] * z);

export function oklchOf(linear: Rgb): Oklch {
  const [lightness, a, b] = times(LAB_FROM_CONES, times(CONES_FROM_RGB, linear).map(Math.cbrt));
  return { lightness, chroma: Math.hypot(a, b), hue: Math.atan2(b, a) };
}

/** As `#rrggbb`, clipped to sRGB. */
export function hexOf({ lightness, chroma, hue }: Oklch): string {
  const lab = [lightness, chroma * Math.cos(hue), chroma * Math.sin(hue)];
  const cones = times(CONES_FROM_LAB, lab).map((root) => root ** 3);
  const bytes = times(RGB_FROM_CONES, cones).map((light) =>
    Math.round(255 * encodedChannel(clamp(light))),
  );
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
