export type Rgb = [red: number, green: number, blue: number];

/** The channels of a `#rrggbb` colour, from 0 to 1. */
export function encodedColour(hex: string): Rgb {
  return [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16) / 255) as Rgb;
}

/** Linear light from an sRGB channel (IEC 61966-2-1). */
export function linearChannel(encoded: number): number {
  return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

/** The sRGB channel for linear light: the inverse of `linearChannel`. */
export function encodedChannel(light: number): number {
  return light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055;
}

/** Linear light from an sRGB `#rrggbb` colour, times `gain`. */
export function linearColour(hex: string, gain = 1): Rgb {
  return encodedColour(hex).map((encoded) => gain * linearChannel(encoded)) as Rgb;
}
