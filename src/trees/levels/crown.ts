import type { Foliage } from '../foliage.ts';
import { OPENNESS, VERTEX_FLOATS, unmorphed, type Mesh, type Part } from '../mesh.ts';
import { Clustering, type Cluster } from './clusters.ts';
import { fitSolids } from './fit.ts';
import { pictureCrown, type Reference } from './reference.ts';
import { BIPYRAMID, CARD, TETRAHEDRON, repeatFaces, trianglesOf, type Shape } from './shapes.ts';
import { placeCards, placeSolids } from './stand-ins.ts';
import type { View } from './view.ts';

/** Smaller clusters than this look more like a card than a solid. */
export const CROWN = { leavesPerSolid: 40 };

/** More solids than this would be smaller than the views that they are fitted to can show. */
const MAX_SOLIDS = 128;

interface Drawn extends Mesh {
  shape: Shape;
}

/** The squared distance that a stand-in's corners travel to the vertices `first + way[corner]`. */
function travel(own: Drawn, place: number, coarser: Drawn, first: number, way: number[]): number {
  let sum = 0;
  for (let corner = 0; corner < way.length; corner++) {
    const from = (place * way.length + corner) * VERTEX_FLOATS;
    const to = (first + way[corner]) * VERTEX_FLOATS;
    for (let i = 0; i < 3; i++) {
      const step = own.vertices[from + i] - coarser.vertices[to + i];
      sum += step * step;
    }
  }
  return sum;
}

/**
 * Every stand-in morphs onto its parent by the shortest way; siblings end up as one. Where the shape
 * changes it takes one of the parent's two pieces, and the second sibling the one left over.
 */
function findTargets(clusters: Cluster[], own: Drawn, coarser: Drawn): Uint32Array {
  const { points, symmetries } = own.shape;
  const pieces = own.shape === coarser.shape ? [symmetries[0]] : coarser.shape.pieces;
  const ways = pieces.flatMap((piece) => symmetries.map((way) => way.map((i) => piece[i])));
  const targets = new Uint32Array(clusters.length * points.length);
  let taken = -1;
  clusters.forEach(({ parent }, place) => {
    const first = parent * coarser.shape.points.length;
    let best = 0;
    let least = Infinity;
    for (let way = 0; way < ways.length; way++) {
      if (((way / symmetries.length) | 0) === taken) continue;
      const distance = travel(own, place, coarser, first, ways[way]);
      if (distance < least) {
        least = distance;
        best = way;
      }
    }
    const eldest = pieces.length > 1 && (place === 0 || clusters[place - 1].parent !== parent);
    taken = eldest ? (best / symmetries.length) | 0 : -1;
    for (let i = 0; i < points.length; i++)
      targets[place * points.length + i] = first + ways[best][i];
  });
  return targets;
}

/** Builds a crown's levels, coarsest first: solids while clusters are large, then cards. */
export class CrownLevels {
  private readonly clustering: Clustering;
  private readonly references: Reference[];
  private previous?: Drawn;

  constructor(
    private readonly foliage: Foliage,
    views: View[],
  ) {
    const { means, areas, centres } = foliage;
    this.references = views.map((view) => pictureCrown(foliage, view));
    // A leaf counts by how much of it is seen: large, open and high ones most.
    const weights = areas.map((area, leaf) => {
      const openness = means[leaf * VERTEX_FLOATS + OPENNESS];
      return (area + 1e-9) * (0.05 + openness) * (1 + Math.abs(centres[3 * leaf + 1]));
    });
    this.clustering = new Clustering(centres, weights);
  }

  private chooseShape(budget: number): Shape {
    const solids = budget / trianglesOf(TETRAHEDRON);
    const small = solids > Math.min(MAX_SOLIDS, this.foliage.areas.length / CROWN.leavesPerSolid);
    const last = this.previous?.shape;
    if (!last) return small || budget < trianglesOf(BIPYRAMID) ? CARD : BIPYRAMID;
    return last === CARD || (last === TETRAHEDRON && small) ? CARD : TETRAHEDRON;
  }

  /** The next level. Its `budget` must be at least twice the last level's triangles, or all. */
  next(budget: number): Part {
    const { foliage, clustering, previous, references } = this;
    const shape = this.chooseShape(budget);
    const pieces = previous && previous.shape !== shape ? 2 : 1;
    const clusters = clustering.refine(Math.floor(budget / trianglesOf(shape)), pieces);
    const drawn = {
      shape,
      indices: repeatFaces(shape, clusters.length),
      vertices:
        shape === CARD ? placeCards(foliage, clustering) : placeSolids(foliage, clustering, shape),
    };
    if (shape !== CARD) fitSolids(drawn, shape, foliage, references);
    this.previous = drawn;
    if (!previous) return unmorphed(drawn);
    const targets = findTargets(clusters, drawn, previous);
    return { ...drawn, destinations: previous.vertices, targets };
  }

  /** Whether the last level draws every leaf as it is. */
  get complete(): boolean {
    const single = this.clustering.clusters.every(({ start, end }) => end - start === 1);
    return single && this.previous?.shape === CARD;
  }
}
