import { CARD_FLOATS } from '../foliage.ts';
import { COLOUR, LEAFNESS, NORMAL, VERTEX_FLOATS, setUnit, type Mesh } from '../mesh.ts';
import type { View } from './view.ts';

/** A view with what the full crown shows in it. */
export interface Reference {
  view: View;
  /** The nearest triangle of the full crown at each pixel, or -1. */
  seen: Int32Array;
  covered: number;
}

export const TUNE = { rounds: 2, rate: 0.5, window: 0.35, global: 1, sky: 0.6, power: 2 };

/** Running sums over the picture of how much more the reference covers than the last mesh drawn. */
function sumShortfall({ view, seen }: Reference, sums: Int32Array): void {
  const { width, height, nearest } = view;
  sums.fill(0, 0, width + 1);
  for (let row = 0, pixel = 0, at = width + 1; row < height; row++) {
    let run = (sums[at++] = 0);
    for (let column = 0; column < width; column++, pixel++, at++) {
      run += (nearest[pixel] >>> 31) - (seen[pixel] >>> 31);
      sums[at] = sums[at - width - 1] + run;
    }
  }
}

/** Each edge of closed solids once: its two vertices, then the far vertex of each face on it. */
function listEdges(indices: Uint32Array): Uint32Array {
  const opposite = new Map<number, number>();
  const edges: number[] = [];
  for (let at = 0; at < indices.length; at++) {
    const face = at - (at % 3);
    const [a, b, c] = [indices[at], indices[face + ((at + 1) % 3)], indices[face + ((at + 2) % 3)]];
    const key = Math.min(a, b) * indices.length + Math.max(a, b);
    const other = opposite.get(key);
    if (other === undefined) opposite.set(key, c);
    else edges.push(a, b, c, other);
  }
  return Uint32Array.from(edges);
}

/**
 * One step down the gradient of the blurred difference in coverage: each edge on the outline moves
 * out where the crown covers more than the solids do, and in where it covers less.
 */
function pushOutline(
  { vertices }: Mesh,
  edges: Uint32Array,
  view: View,
  sums: Int32Array,
  reach: number,
  bias: number,
  step: number,
): void {
  const { projected, nearest, width, height, axes } = view;
  for (let edge = 0; edge < edges.length; edge += 4) {
    const a = edges[edge];
    const b = edges[edge + 1];
    const ax = projected[3 * a];
    const ay = projected[3 * a + 1];
    const dx = projected[3 * b] - ax;
    const dy = projected[3 * b + 1] - ay;
    const c = 3 * edges[edge + 2];
    const d = 3 * edges[edge + 3];
    const side = dx * (projected[c + 1] - ay) - dy * (projected[c] - ax);
    if (side * (dx * (projected[d + 1] - ay) - dy * (projected[d] - ax)) <= 0) continue;
    const length = Math.sqrt(dx * dx + dy * dy);
    const outX = (side > 0 ? dy : -dy) / length;
    const outY = (side > 0 ? -dx : dx) / length;
    const samples = Math.ceil(length / 2);
    let pushA = 0;
    let pushB = 0;
    for (let sample = 0.5; sample < samples; sample++) {
      const t = sample / samples;
      const x = ax + t * dx;
      const y = ay + t * dy;
      const column = Math.round(x + 0.75 * outX);
      const row = Math.round(y + 0.75 * outY);
      let shortfall = -0.5;
      if (column >= 0 && row >= 0 && column < width && row < height) {
        if (nearest[row * width + column] >= 0) continue;
        const left = Math.max(0, Math.ceil(x - reach));
        const right = Math.min(width, Math.ceil(x + reach));
        const low = Math.max(0, Math.ceil(y - reach)) * (width + 1);
        const high = Math.min(height, Math.ceil(y + reach)) * (width + 1);
        const sum = sums[high + right] - sums[high + left] - sums[low + right] + sums[low + left];
        shortfall = sum / (4 * reach * reach) + bias;
      }
      pushA += (1 - t) * shortfall;
      pushB += t * shortfall;
    }
    for (let i = 0; i < 3; i++) {
      const outward = ((outX * axes[i] + outY * axes[3 + i]) * step) / samples;
      vertices[a * VERTEX_FLOATS + i] += pushA * outward;
      vertices[b * VERTEX_FLOATS + i] += pushB * outward;
    }
  }
}

/** Adds what the crown shows at each pixel to the vertices of the triangle drawn there. */
function gatherShading(
  { indices }: Mesh,
  { view, seen }: Reference,
  cards: Float32Array,
  sums: Float32Array,
): void {
  const { projected, nearest, width } = view;
  for (let pixel = 0; pixel < seen.length; pixel++) {
    if ((nearest[pixel] | seen[pixel]) < 0) continue;
    const first = 3 * nearest[pixel];
    const a = 3 * indices[first];
    const b = 3 * indices[first + 1];
    const c = 3 * indices[first + 2];
    const x = (pixel % width) - projected[a];
    const y = ((pixel / width) | 0) - projected[a + 1];
    const bx = projected[b] - projected[a];
    const by = projected[b + 1] - projected[a + 1];
    const cx = projected[c] - projected[a];
    const cy = projected[c + 1] - projected[a + 1];
    const area = bx * cy - cx * by;
    const atB = (x * cy - y * cx) / area;
    const atC = (y * bx - x * by) / area;
    if (!(Math.abs(atB) + Math.abs(atC) < 2)) continue;
    const leaf = (seen[pixel] >> 1) * CARD_FLOATS + 3 * VERTEX_FLOATS;
    for (let corner = 0; corner < 3; corner++) {
      const share = corner === 0 ? 1 - atB - atC : corner === 1 ? atB : atC;
      // Squared, or every vertex would drift toward the mean of its whole triangle.
      const weight = share * share;
      const at = indices[first + corner] * VERTEX_FLOATS;
      sums[at] += weight;
      for (let k = NORMAL; k < LEAFNESS; k++) sums[at + k] += weight * cards[leaf + k];
    }
  }
}

function applyShading(vertices: Float32Array, sums: Float32Array): void {
  // The cluster's mean counts as one pixel, for vertices that no view sees.
  for (let at = 0; at < vertices.length; at += VERTEX_FLOATS) {
    for (let k = at + NORMAL; k < at + LEAFNESS; k++) {
      vertices[k] = (vertices[k] + sums[k]) / (1 + sums[at]);
    }
    const upward = vertices[at + NORMAL + 1];
    setUnit(vertices, at + NORMAL, vertices[at + NORMAL], upward, vertices[at + NORMAL + 2]);
    // A unit normal catches more of the light from above than the scattered ones it stands for.
    const gain = (1 + TUNE.sky * upward) / (1 + TUNE.sky * vertices[at + NORMAL + 1]);
    for (let k = at + COLOUR; k < at + COLOUR + 3; k++)
      vertices[k] = Math.min(1, vertices[k] * gain);
  }
}

/** Moves and shades the vertices of `count` solids until they look like the crown in every view. */
export function fitSolids(
  mesh: Mesh,
  count: number,
  references: Reference[],
  cards: Float32Array,
): void {
  const edges = listEdges(mesh.indices);
  const sizes = references.map(({ view }) => (view.width + 1) * (view.height + 1));
  const shortfall = new Int32Array(Math.max(...sizes));
  const shading = new Float32Array(mesh.vertices.length);
  const meanCovered = references.reduce((sum, { covered }) => sum + covered, 0) / references.length;
  const solidSize = Math.sqrt(meanCovered / count);
  const reach = Math.max(1.5, TUNE.window * solidSize);
  const steps = TUNE.rounds * references.length;
  let bias = 0;
  for (let step = 0; step < steps; step++) {
    const reference = references[step % references.length];
    const { view } = reference;
    const missing = (reference.covered - view.draw(mesh)) / (meanCovered + 1);
    bias += (TUNE.global * missing - bias) / 3;
    if (step >= steps - references.length) gatherShading(mesh, reference, cards, shading);
    sumShortfall(reference, shortfall);
    const rate = TUNE.rate * (1 - step / steps) * 4 * reach * view.pixelSize;
    pushOutline(mesh, edges, view, shortfall, reach, bias, rate);
  }
  applyShading(mesh.vertices, shading);
}
