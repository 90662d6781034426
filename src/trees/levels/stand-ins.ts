import { CARD_FLOATS, type Foliage } from '../foliage.ts';
import { NORMAL, VERTEX_FLOATS, setUnit } from '../mesh.ts';
import { length3 } from '../skeleton.ts';
import type { Cluster, Clustering } from './clusters.ts';
import type { Shape } from './shapes.ts';

/** A ball of unit radius that is fuller toward its surface has about this standard deviation. */
const BALL_DEVIATION = 0.52;

/** Writes the weighted mean of a cluster's shading, positions aside, into `mean`. */
function meanShading(foliage: Foliage, tree: Clustering, of: Cluster, mean: Float32Array): void {
  const { cards } = foliage;
  mean.fill(0);
  // A few leaves spread through a large cluster tell its mean well enough.
  const stride = 1 + ((of.end - of.start) >> 4);
  let total = 0;
  for (let i = of.start; i < of.end; i += stride) {
    const leaf = tree.order[i];
    const weight = tree.points[4 * leaf + 3];
    const at = leaf * CARD_FLOATS;
    total += 4 * weight;
    for (let k = NORMAL; k < VERTEX_FLOATS; k++) {
      const ends = cards[at + k] + cards[at + 2 * VERTEX_FLOATS + k];
      mean[k] +=
        weight * (ends + cards[at + VERTEX_FLOATS + k] + cards[at + 3 * VERTEX_FLOATS + k]);
    }
  }
  for (let k = NORMAL; k < VERTEX_FLOATS; k++) mean[k] /= total;
  setUnit(mean, NORMAL, mean[NORMAL], mean[NORMAL + 1], mean[NORMAL + 2]);
}

/** One solid for each cluster, stretched to the spread of its leaves. */
export function placeSolids(foliage: Foliage, tree: Clustering, shape: Shape): Float32Array {
  const vertices = new Float32Array(tree.clusters.length * shape.points.length * VERTEX_FLOATS);
  const mean = new Float32Array(VERTEX_FLOATS);
  let at = 0;
  for (const cluster of tree.clusters) {
    meanShading(foliage, tree, cluster, mean);
    // The covariance's Cholesky factor, with room for the leaves' own size. Y first keeps it upright.
    const own = foliage.areas[tree.order[cluster.start]] / 8 + 1e-6;
    const yy = Math.sqrt(cluster.yy + own);
    const xy = cluster.xy / yy;
    const zy = cluster.yz / yy;
    const xx = Math.sqrt(Math.max(own, cluster.xx + own - xy * xy));
    const zx = (cluster.xz - xy * zy) / xx;
    const zz = Math.sqrt(Math.max(own, cluster.zz + own - zy * zy - zx * zx));
    const turn = Math.atan2(cluster.z, cluster.x);
    const cos = Math.cos(turn) / BALL_DEVIATION;
    const sin = Math.sin(turn) / BALL_DEVIATION;
    for (const point of shape.points) {
      const x = point[0] * cos - point[2] * sin;
      const y = point[1] / BALL_DEVIATION;
      const z = point[0] * sin + point[2] * cos;
      vertices.set(mean, at);
      vertices[at] = cluster.x + xy * y + xx * x;
      vertices[at + 1] = cluster.y + yy * y;
      vertices[at + 2] = cluster.z + zy * y + zx * x + zz * z;
      at += VERTEX_FLOATS;
    }
  }
  return vertices;
}

/**
 * One card for each cluster: one of its leaves, moved to the middle and enlarged. Keeping a real
 * leaf's tilt keeps the crown as dense as it was from every side. `overlap` is the power of the
 * ratio of areas that is lost to leaves hiding each other.
 */
export function placeCards(foliage: Foliage, tree: Clustering, overlap: number): Float32Array {
  const { cards, areas } = foliage;
  const { order, points } = tree;
  const vertices = new Float32Array(tree.clusters.length * CARD_FLOATS);
  const mean = new Float32Array(VERTEX_FLOATS);
  const axis = new Float32Array(3);
  let at = 0;
  for (const cluster of tree.clusters) {
    let model = order[cluster.start];
    let area = 0;
    for (let i = cluster.start; i < cluster.end; i++) {
      area += areas[order[i]];
      if (areas[order[i]] > areas[model]) model = order[i];
    }
    const from = model * CARD_FLOATS;
    if (cluster.end - cluster.start === 1) {
      for (let k = 0; k < CARD_FLOATS; k++) vertices[at++] = cards[from + k];
      continue;
    }
    meanShading(foliage, tree, cluster, mean);
    const tip = from + 2 * VERTEX_FLOATS;
    const dx = cards[tip] - cards[from];
    const dy = cards[tip + 1] - cards[from + 1];
    const dz = cards[tip + 2] - cards[from + 2];
    setUnit(axis, 0, dx, dy, dz);
    const growth = (area / areas[model] || 1) ** (1 - overlap);
    // A narrow leaf widens before it lengthens, or it would stick out of its cluster.
    const spread = 8 * (cluster.xx + cluster.yy + cluster.zz);
    const longest = Math.sqrt(1 + spread / (length3(dx, dy, dz) ** 2 + 1e-12));
    const along = Math.min(Math.sqrt(growth), longest);
    const across = growth / along;
    for (let corner = from; corner < from + CARD_FLOATS; corner += VERTEX_FLOATS) {
      const x = cards[corner] - points[4 * model];
      const y = cards[corner + 1] - points[4 * model + 1];
      const z = cards[corner + 2] - points[4 * model + 2];
      const slide = (along - across) * (x * axis[0] + y * axis[1] + z * axis[2]);
      vertices[at] = cluster.x + across * x + slide * axis[0];
      vertices[at + 1] = cluster.y + across * y + slide * axis[1];
      vertices[at + 2] = cluster.z + across * z + slide * axis[2];
      for (let k = NORMAL; k < VERTEX_FLOATS; k++) vertices[at + k] = mean[k];
      at += VERTEX_FLOATS;
    }
  }
  return vertices;
}
