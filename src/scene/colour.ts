export type Rgb = [red: number, green: number, blue: number];

/** Linear light from an sRGB `#rrggbb` colour (IEC 61966-2-1), times `gain`. */
export function linearColour(hex: string, gain = 1): Rgb {
  const channel = (start: number): number => {
    const encoded = parseInt(hex.slice(start, start + 2), 16) / 255;
    return gain * (encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4);
  };
  return [channel(1), channel(3), channel(5)];
}
