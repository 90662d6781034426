import { CARD_FLOATS, type Foliage } from '../foliage.ts';
import { VERTEX_FLOATS, countingUp } from '../mesh.ts';

/** Neighbouring leaves: those from `start` up to `end` in the clustering's order. */
export interface Cluster {
  start: number;
  end: number;
  /** Its place in the level before. */
  parent: number;
  weight: number;
  // The weighted mean and covariance of its leaves' centres.
  x: number;
  y: number;
  z: number;
  xx: number;
  yy: number;
  zz: number;
  xy: number;
  xz: number;
  yz: number;
}

function error(cluster: Cluster): number {
  return cluster.weight * (cluster.xx + cluster.yy + cluster.zz + 1e-9);
}

/** Divides a crown into ever more clusters, each level's lying within the last's. */
export class Clustering {
  /** Leaves, arranged so that those of any cluster are together. */
  readonly order: Uint32Array;
  /** x, y, z of each leaf's centre, and its weight. */
  readonly points: Float32Array;
  clusters: Cluster[];

  constructor({ cards }: Foliage, weights: Float32Array) {
    this.order = countingUp(weights.length);
    const points = (this.points = new Float32Array(4 * weights.length));
    for (let leaf = 0; leaf < weights.length; leaf++) {
      for (let at = leaf * CARD_FLOATS; at < (leaf + 1) * CARD_FLOATS; at += VERTEX_FLOATS) {
        for (let i = 0; i < 3; i++) points[4 * leaf + i] += cards[at + i] / 4;
      }
      points[4 * leaf + 3] = weights[leaf];
    }
    this.clusters = [this.measure(0, weights.length, 0)];
  }

  /** Splits each cluster into at least `pieces`, then the worst ones until there are `count`. */
  refine(count: number, pieces: number): Cluster[] {
    let clusters = this.clusters;
    clusters.forEach((cluster, place) => (cluster.parent = place));
    if (pieces > 1) clusters = clusters.flatMap((cluster) => this.divide(cluster, pieces));
    while (clusters.length < count) {
      const errors = new Float64Array(clusters.length);
      let divisible = 0;
      for (let i = 0; i < clusters.length; i++) {
        if (clusters[i].end - clusters[i].start > 1) errors[divisible++] = error(clusters[i]);
      }
      if (divisible === 0) break;
      // Half at a time, so that a bad cluster's halves can be split before a good cluster is.
      let splits = Math.min(count - clusters.length, Math.ceil(divisible / 2));
      const least = errors.subarray(0, divisible).sort()[divisible - splits];
      const next: Cluster[] = [];
      for (const cluster of clusters) {
        const worst = cluster.end - cluster.start > 1 && error(cluster) >= least;
        if (worst && splits-- > 0) this.split(cluster, next);
        else next.push(cluster);
      }
      clusters = next;
    }
    return (this.clusters = clusters);
  }

  private divide(cluster: Cluster, pieces: number): Cluster[] {
    const parts = [cluster];
    while (parts.length < pieces) {
      parts.sort((a, b) => error(a) - error(b));
      this.split(parts.pop() as Cluster, parts);
    }
    return parts;
  }

  /** Cuts across the longest axis, at the mean. A single leaf goes to both halves. */
  private split(cluster: Cluster, halves: Cluster[]): void {
    const { order, points } = this;
    const { start, end, parent, xx, yy, zz, xy, xz, yz } = cluster;
    let [x, y, z] = [xx + 1e-9, yy, zz];
    for (let round = 0; round < 4 && end - start > 2; round++) {
      const scale = 1 / (Math.abs(x) + Math.abs(y) + Math.abs(z) + 1e-30);
      const nextX = (xx * x + xy * y + xz * z) * scale;
      const nextY = (xy * x + yy * y + yz * z) * scale;
      z = (xz * x + yz * y + zz * z) * scale;
      x = nextX;
      y = nextY;
    }
    const plane = x * cluster.x + y * cluster.y + z * cluster.z;
    let middle = start;
    for (let i = start; i < end; i++) {
      const leaf = order[i];
      if (x * points[4 * leaf] + y * points[4 * leaf + 1] + z * points[4 * leaf + 2] < plane) {
        order[i] = order[middle];
        order[middle++] = leaf;
      }
    }
    if (middle === start || middle === end) middle = (start + end + 1) >> 1;
    halves.push(
      this.measure(start, middle, parent),
      this.measure(Math.min(middle, end - 1), end, parent),
    );
  }

  private measure(start: number, end: number, parent: number): Cluster {
    const { order, points } = this;
    // prettier-ignore
    let weight = 0, x = 0, y = 0, z = 0, xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0;
    for (let i = start; i < end; i++) {
      const at = 4 * order[i];
      const w = points[at + 3];
      const wx = w * points[at];
      const wy = w * points[at + 1];
      const wz = w * points[at + 2];
      weight += w;
      x += wx;
      y += wy;
      z += wz;
      xx += wx * points[at];
      yy += wy * points[at + 1];
      zz += wz * points[at + 2];
      xy += wx * points[at + 1];
      xz += wx * points[at + 2];
      yz += wy * points[at + 2];
    }
    x /= weight;
    y /= weight;
    z /= weight;
    xx = Math.max(0, xx / weight - x * x);
    yy = Math.max(0, yy / weight - y * y);
    zz = Math.max(0, zz / weight - z * z);
    xy = xy / weight - x * y;
    xz = xz / weight - x * z;
    yz = yz / weight - y * z;
    return { start, end, parent, weight, x, y, z, xx, yy, zz, xy, xz, yz };
  }
}
