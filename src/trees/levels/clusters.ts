import { countingUp } from '../mesh.ts';

/**
 * Far trees show only their tops above their neighbours, so few clusters favour the top of a crown
 * by this power of height. The favour is gone at `NEAR_CLUSTERS`, where trees are seen from below.
 */
export const CL = { top: 2.5, lloyd: 1 };
const NEAR_CLUSTERS = 2048;

/** Neighbouring leaves: those from `start` up to `end` in the clustering's order. */
export class Cluster {
  declare readonly weight: number;
  // The weighted mean and covariance of its leaves' centres.
  declare readonly x: number;
  declare readonly y: number;
  declare readonly z: number;
  declare readonly xx: number;
  declare readonly yy: number;
  declare readonly zz: number;
  declare readonly xy: number;
  declare readonly xz: number;
  declare readonly yz: number;

  /** `parent` is its place in the level before. */
  constructor(
    readonly start: number,
    readonly end: number,
    public parent: number,
    { order, centres, weights }: Clustering,
  ) {
    // prettier-ignore
    let weight = 0, x = 0, y = 0, z = 0, xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0;
    for (let i = start; i < end; i++) {
      const at = 3 * order[i];
      const w = weights[order[i]];
      const wx = w * centres[at];
      const wy = w * centres[at + 1];
      const wz = w * centres[at + 2];
      weight += w;
      x += wx;
      y += wy;
      z += wz;
      xx += wx * centres[at];
      yy += wy * centres[at + 1];
      zz += wz * centres[at + 2];
      xy += wx * centres[at + 1];
      xz += wx * centres[at + 2];
      yz += wy * centres[at + 2];
    }
    this.weight = weight;
    this.x = x /= weight;
    this.y = y /= weight;
    this.z = z /= weight;
    this.xx = Math.max(0, xx / weight - x * x);
    this.yy = Math.max(0, yy / weight - y * y);
    this.zz = Math.max(0, zz / weight - z * z);
    this.xy = xy / weight - x * y;
    this.xz = xz / weight - x * z;
    this.yz = yz / weight - y * z;
  }

  /** How badly one stand-in shows its leaves; 0 for a single leaf. */
  error(topFavour: number): number {
    if (this.end - this.start === 1) return 0;
    const spread = this.xx + this.yy + this.zz + 1e-9;
    return this.weight * spread * (Math.abs(this.y) + 0.1) ** topFavour;
  }
}

/** Divides a crown into ever more clusters, each level's lying within the last's. */
export class Clustering {
  /** Leaves, arranged so that those of any cluster are together. */
  readonly order: Uint32Array;
  clusters: Cluster[];

  constructor(
    readonly centres: Float32Array,
    readonly weights: Float32Array,
  ) {
    this.order = countingUp(weights.length);
    this.clusters = [new Cluster(0, weights.length, 0, this)];
  }

  /** Splits each cluster into at least `pieces`, then the worst ones until there are `count`. */
  refine(count: number, pieces: 1 | 2): Cluster[] {
    this.clusters.forEach((cluster, place) => (cluster.parent = place));
    if (pieces === 2) this.splitWhere(() => true);
    const favour = Math.min(CL.top, Math.max(0, Math.log2(NEAR_CLUSTERS / count)));
    while (this.clusters.length < count) {
      const errors = new Float64Array(this.clusters.length);
      this.clusters.forEach((cluster, place) => (errors[place] = cluster.error(favour)));
      const sorted = errors.toSorted();
      const divisible = sorted.length - 1 - sorted.lastIndexOf(0);
      if (divisible === 0) break;
      // Half at a time, so that a bad cluster's halves can be split before a good cluster is.
      const wanted = count < this.order.length ? Math.ceil(divisible / 2) : divisible;
      let splits = Math.min(count - errors.length, wanted);
      const least = sorted[sorted.length - splits];
      this.splitWhere((place) => errors[place] >= least && splits-- > 0);
    }
    return this.clusters;
  }

  private splitWhere(chosen: (place: number) => boolean): void {
    const next: Cluster[] = [];
    this.clusters.forEach((cluster, place) => {
      if (!chosen(place)) return void next.push(cluster);
      const { start, end, parent } = cluster;
      const middle = end - start > 2 ? this.cut(cluster) : start + 1;
      // A single leaf goes to both halves.
      next.push(
        new Cluster(start, middle, parent, this),
        new Cluster(Math.min(middle, end - 1), end, parent, this),
      );
    });
    this.clusters = next;
  }

  /** Sorts a cluster's leaves to the two sides of its longest axis; returns where they meet. */
  private cut(cluster: Cluster): number {
    const { order, centres } = this;
    const { start, end, xx, yy, zz, xy, xz, yz } = cluster;
    let x = xx + 1e-9;
    let y = yy;
    let z = zz;
    for (let round = 0; round < 4; round++) {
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
      if (x * centres[3 * leaf] + y * centres[3 * leaf + 1] + z * centres[3 * leaf + 2] < plane) {
        order[i] = order[middle];
        order[middle++] = leaf;
      }
    }
    return middle === start || middle === end ? (start + end) >> 1 : middle;
  }
}
