import { CARD_FLOATS, type Foliage } from '../foliage.ts';
import { OPENNESS, VERTEX_FLOATS, unmorphed, type Mesh, type Part } from '../mesh.ts';
import { Clustering, type Cluster } from './clusters.ts';
import { fitSolids, type Reference } from './fit.ts';
import { BIPYRAMID, CARD, TETRAHEDRON, repeatFaces, trianglesOf, type Shape } from './shapes.ts';
import { placeCards, placeSolids } from './stand-ins.ts';
import type { View } from './view.ts';

export const CROWN = { leavesPerSolid: 40, overlap: 0.1 };

/** More solids than this would be smaller than the views that they are fitted to can show. */
const MAX_SOLIDS = 256;

interface Drawn extends Mesh {
  shape: Shape;
}

/** Every stand-in morphs onto its parent, or a piece of it, by the shortest way. */
function findTargets(clusters: Cluster[], own: Drawn, coarser: Drawn): Uint32Array {
  const { shape, vertices } = own;
  const corners = shape.points.length;
  const same = shape === coarser.shape;
  const pieces = same ? [shape.symmetries[0]] : coarser.shape.pieces;
  const ways = pieces.flatMap((piece) => shape.symmetries.map((way) => way.map((i) => piece[i])));
  const targets = new Uint32Array(clusters.length * corners);
  const unclaimed = new Set<number>();

  for (let place = 0; place < clusters.length; place++) {
    const { parent } = clusters[place];
    const first = parent * coarser.shape.points.length;
    if (!same && (place === 0 || clusters[place - 1].parent !== parent)) {
      pieces.forEach((_, piece) => unclaimed.add(piece));
    }
    let best = 0;
    let least = Infinity;
    for (let way = 0; way < ways.length; way++) {
      if (unclaimed.size > 0 && !unclaimed.has((way / shape.symmetries.length) | 0)) continue;
      let travel = 0;
      for (let corner = 0; corner < corners; corner++) {
        const from = (place * corners + corner) * VERTEX_FLOATS;
        const to = (first + ways[way][corner]) * VERTEX_FLOATS;
        for (let i = 0; i < 3; i++) travel += (vertices[from + i] - coarser.vertices[to + i]) ** 2;
      }
      if (travel < least) {
        least = travel;
        best = way;
      }
    }
    if (!same) unclaimed.delete((best / shape.symmetries.length) | 0);
    for (let i = 0; i < corners; i++) targets[place * corners + i] = first + ways[best][i];
  }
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
    const { cards, areas } = foliage;
    const full = { vertices: cards, indices: repeatFaces(CARD, areas.length) };
    this.references = views.map((view) => {
      const covered = view.draw(full);
      return { view, covered, seen: view.nearest.slice() };
    });
    const weights = areas.map(
      (area, leaf) => (area + 1e-9) * (0.05 + cards[leaf * CARD_FLOATS + OPENNESS]),
    );
    this.clustering = new Clustering(foliage, weights);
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
    const pieces = previous && previous.shape !== shape ? previous.shape.pieces.length : 1;
    const clusters = clustering.refine(Math.floor(budget / trianglesOf(shape)), pieces);
    const drawn = {
      shape,
      indices: repeatFaces(shape, clusters.length),
      vertices:
        shape === CARD
          ? placeCards(foliage, clustering, CROWN.overlap)
          : placeSolids(foliage, clustering, shape),
    };
    if (shape !== CARD) fitSolids(drawn, clusters.length, references, foliage.cards);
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
