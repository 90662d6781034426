import { CARD_FLOATS, type Foliage } from '../foliage.ts';
import { NORMAL, VERTEX_FLOATS, settleShading } from '../mesh.ts';
import type { Cluster, Clustering } from './clusters.ts';
import type { Shape } from './shapes.ts';

/** The standard deviation of a cluster's leaves along an axis, as a share of its radius. */
export const ST = { dev: 0.56, overlap: 0.11 };

/** Writes the weighted mean of the shading of a cluster's leaves to the vertex at `at`. */
function meanShading(
  { means }: Foliage,
  { order, weights }: Clustering,
  { start, end }: Cluster,
  vertices: Float32Array,
  at: number,
): void {
  // A few leaves spread through a large cluster tell its mean well enough.
  const stride = 1 + ((end - start) >> 4);
  let total = 0;
  for (let i = start; i < end; i += stride) {
    const weight = weights[order[i]];
    const leaf = order[i] * VERTEX_FLOATS;
    total += weight;
    for (let k = NORMAL; k < VERTEX_FLOATS; k++) vertices[at + k] += weight * means[leaf + k];
  }
  for (let k = NORMAL; k < VERTEX_FLOATS; k++) vertices[at + k] /= total;
}

/** One solid for each cluster, stretched to the spread of its leaves. */
export function placeSolids(foliage: Foliage, clustering: Clustering, shape: Shape): Float32Array {
  const floats = shape.points.length * VERTEX_FLOATS;
  const vertices = new Float32Array(clustering.clusters.length * floats);
  clustering.clusters.forEach((cluster, place) => {
    const first = place * floats;
    meanShading(foliage, clustering, cluster, vertices, first);
    // The covariance's Cholesky factor, with room for the leaves' own size. Y first keeps it upright.
    const own = foliage.areas[clustering.order[cluster.start]] / 8 + 1e-6;
    const yy = Math.sqrt(cluster.yy + own);
    const xy = cluster.xy / yy;
    const zy = cluster.yz / yy;
    const xx = Math.sqrt(Math.max(own, cluster.xx + own - xy * xy));
    const zx = (cluster.xz - xy * zy) / xx;
    const zz = Math.sqrt(Math.max(own, cluster.zz + own - zy * zy - zx * zx));
    const turn = Math.atan2(cluster.z, cluster.x);
    const cos = Math.cos(turn) / ST.dev;
    const sin = Math.sin(turn) / ST.dev;
    shape.points.forEach((point, corner) => {
      const at = first + corner * VERTEX_FLOATS;
      const x = point[0] * cos - point[2] * sin;
      const y = point[1] / ST.dev;
      const z = point[0] * sin + point[2] * cos;
      vertices.copyWithin(at, first, first + VERTEX_FLOATS);
      vertices[at] = cluster.x + xy * y + xx * x;
      vertices[at + 1] = cluster.y + yy * y;
      vertices[at + 2] = cluster.z + zy * y + zx * x + zz * z;
    });
  });
  return vertices;
}

/** The leaf whose tilt is most like that of the rest of its cluster. */
function typicalLeaf({ faces, areas }: Foliage, order: Uint32Array, cluster: Cluster): number {
  const { start, end } = cluster;
  const stride = 1 + ((end - start) >> 3);
  let typical = order[start];
  let best = 0;
  for (let i = start; i < end; i += stride) {
    const a = 3 * order[i];
    let likeness = 0;
    for (let j = start; j < end; j += stride) {
      const b = 3 * order[j];
      likeness += Math.abs(
        faces[a] * faces[b] + faces[a + 1] * faces[b + 1] + faces[a + 2] * faces[b + 2],
      );
    }
    likeness /= areas[order[i]];
    if (likeness > best) {
      best = likeness;
      typical = order[i];
    }
  }
  return typical;
}

/**
 * Writes a cluster's card: a typical leaf, moved to the middle and enlarged. A real leaf's tilt
 * keeps the crown as dense as it was from every side.
 */
function placeCard(
  foliage: Foliage,
  clustering: Clustering,
  cluster: Cluster,
  vertices: Float32Array,
  first: number,
): void {
  const { cards, areas, centres } = foliage;
  const { order } = clustering;
  const model = typicalLeaf(foliage, order, cluster);
  const from = model * CARD_FLOATS;
  let area = 0;
  for (let i = cluster.start; i < cluster.end; i++) area += areas[order[i]];
  meanShading(foliage, clustering, cluster, vertices, first);
  settleShading(vertices, first);

  const tip = from + 2 * VERTEX_FLOATS;
  const dx = cards[tip] - cards[from];
  const dy = cards[tip + 1] - cards[from + 1];
  const dz = cards[tip + 2] - cards[from + 2];
  const squared = dx * dx + dy * dy + dz * dz + 1e-12;
  const growth = areas[model] > 1e-9 ? (area / areas[model]) ** (1 - ST.overlap) : 1;
  // A narrow leaf widens before it lengthens, or it would stick out of its cluster.
  const longest = 1 + (8 * (cluster.xx + cluster.yy + cluster.zz)) / squared;
  const along = Math.sqrt(Math.min(growth, longest));
  const across = growth / along;
  for (let offset = 0; offset < CARD_FLOATS; offset += VERTEX_FLOATS) {
    const x = cards[from + offset] - centres[3 * model];
    const y = cards[from + offset + 1] - centres[3 * model + 1];
    const z = cards[from + offset + 2] - centres[3 * model + 2];
    const slide = ((along - across) * (x * dx + y * dy + z * dz)) / squared;
    const at = first + offset;
    vertices[at] = cluster.x + across * x + slide * dx;
    vertices[at + 1] = cluster.y + across * y + slide * dy;
    vertices[at + 2] = cluster.z + across * z + slide * dz;
    for (let k = NORMAL; k < VERTEX_FLOATS; k++) vertices[at + k] = vertices[first + k];
  }
}

export function placeCards(foliage: Foliage, clustering: Clustering): Float32Array {
  const { cards } = foliage;
  const vertices = new Float32Array(clustering.clusters.length * CARD_FLOATS);
  clustering.clusters.forEach((cluster, place) => {
    const first = place * CARD_FLOATS;
    if (cluster.end - cluster.start > 1) {
      placeCard(foliage, clustering, cluster, vertices, first);
    } else {
      const from = clustering.order[cluster.start] * CARD_FLOATS;
      for (let k = 0; k < CARD_FLOATS; k++) vertices[first + k] = cards[from + k];
    }
  });
  return vertices;
}
