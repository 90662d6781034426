import type { Foliage } from '../foliage.ts';
import type { View } from './view.ts';

/** A view with what the full crown shows in it. */
export interface Reference {
  view: View;
  /** The nearest leaf at each pixel, or -1. */
  seen: Int32Array;
  covered: number;
}

/**
 * Returns the pixels covered. Leaves are about a pixel large, so each is a square of as many pixels as it
 * shows area; the fraction left over is carried to the next leaf, which keeps the total exact.
 */
function drawLeaves({ centres, faces }: Foliage, view: View, seen: Int32Array): number {
  const { width, height, axes, nearness, bottom } = view;
  nearness.fill(-Infinity);
  const scale = 1 / view.pixelSize;
  let owed = 0.5;
  let covered = 0;
  for (let at = 0; at < faces.length; at += 3) {
    owed +=
      Math.abs(faces[at] * axes[6] + faces[at + 1] * axes[7] + faces[at + 2] * axes[8]) *
      scale *
      scale;
    if (owed < 1) continue;
    const pixels = Math.min(owed | 0, seen.length);
    owed %= 1;
    const x = centres[at] * scale;
    const y = centres[at + 1] * scale;
    const z = centres[at + 2] * scale;
    const side = Math.ceil(Math.sqrt(pixels));
    const left = Math.ceil(x * axes[0] + z * axes[2] + (width - side) / 2);
    const low = Math.ceil(x * axes[3] + y * axes[4] + z * axes[5] + bottom - side / 2);
    const near = x * axes[6] + y * axes[7] + z * axes[8];
    for (let i = 0; i < pixels; i++) {
      const column = left + (i % side);
      const row = low + ((i / side) | 0);
      const pixel = row * width + column;
      if (column < 0 || column >= width || row < 0 || row >= height) continue;
      if (near <= nearness[pixel]) continue;
      covered += seen[pixel] >>> 31;
      nearness[pixel] = near;
      seen[pixel] = at / 3;
    }
  }
  return covered;
}

export function pictureCrown(foliage: Foliage, view: View): Reference {
  const seen = new Int32Array(view.width * view.height).fill(-1);
  return { view, seen, covered: drawLeaves(foliage, view, seen) };
}
