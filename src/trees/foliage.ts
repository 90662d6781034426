import type { LightField } from './light-field.ts';
import { COLOUR, LEAFNESS, NORMAL, OPENNESS, VERTEX_FLOATS, setUnit } from './mesh.ts';
import type { Palette } from './palette.ts';
import type { Random } from './random.ts';
import { LEAF_FLOATS, length3, type Skeleton } from './skeleton.ts';

/** Floats a card: a leaf, or a stand-in for several, of four vertices. */
export const CARD_FLOATS = 4 * VERTEX_FLOATS;

/** The leaves of a tree, ready to draw. */
export interface Foliage {
  cards: Float32Array;
  areas: Float32Array;
}

/** No clump holds more than this share of the leaves. */
const CLUMP_SHARE = 1 / 36;

/** What a leaf's shading normal is made of. */
const NORMAL_BLEND = { leaf: 0.42, clump: 0.45, crown: 0.8, fold: 0.16 };

/** The greatest change of brightness, and of red against green, from the species' colour. */
const CLUMP_VARIETY = { brightness: 0.2, warmth: 0.2 };
const LEAF_VARIETY = { brightness: 0.12, warmth: 0.08 };

/** Brightness at a leaf's stalk, one edge, its tip and the other edge. */
const CORNER_BRIGHTNESS = [0.74, 1.1, 1.1, 1];

/** Half the cross product of each leaf's diagonals: its normal, as long as its area. */
export function areaVectors(corners: number[]): Float32Array {
  const vectors = new Float32Array((3 * corners.length) / LEAF_FLOATS);
  for (let at = 0, out = 0; at < corners.length; at += LEAF_FLOATS) {
    for (let axis = 0; axis < 3; axis++) {
      const i = at + ((axis + 1) % 3);
      const j = at + ((axis + 2) % 3);
      const forward = (corners[i + 6] - corners[i]) * (corners[j + 9] - corners[j + 3]);
      const back = (corners[j + 6] - corners[j]) * (corners[i + 9] - corners[i + 3]);
      vectors[out++] = (forward - back) / 2;
    }
  }
  return vectors;
}

export function lengths(vectors: Float32Array): Float32Array {
  const result = new Float32Array(vectors.length / 3);
  for (let i = 0; i < result.length; i++) {
    result[i] = length3(vectors[3 * i], vectors[3 * i + 1], vectors[3 * i + 2]);
  }
  return result;
}

interface Clump {
  /** The sum of its leaves' stalk positions. */
  sum: Float64Array;
  count: number;
  brightness: number;
  warmth: number;
}

/** Each leaf's clump: the largest branch that holds it and few enough others. */
function findClumps({ nodes: { parents }, leaves }: Skeleton, random: Random): Clump[] {
  const carried = new Uint32Array(parents.length);
  for (const node of leaves.nodes) carried[node]++;
  for (let node = parents.length - 1; node > 0; node--) {
    if (parents[node] >= 0) carried[parents[node]] += carried[node];
  }
  const clumps: Clump[] = [];
  parents.forEach((parent, node) => {
    const joins = parent >= 0 && carried[parent] <= CLUMP_SHARE * leaves.nodes.length;
    clumps[node] = joins
      ? clumps[parent]
      : {
          sum: new Float64Array(3),
          count: 0,
          brightness: 1 + CLUMP_VARIETY.brightness * (2 * random() - 1),
          warmth: 1 + CLUMP_VARIETY.warmth * (2 * random() - 1),
        };
  });
  return leaves.nodes.map((node, leaf) => {
    const clump = clumps[node];
    for (let i = 0; i < 3; i++) clump.sum[i] += leaves.corners[leaf * LEAF_FLOATS + i];
    clump.count++;
    return clump;
  });
}

/** Gives every leaf its colour, and a normal that lights its clump and the crown as volumes. */
export function shadeLeaves(
  skeleton: Skeleton,
  faces: Float32Array,
  light: LightField,
  palette: Palette,
  random: Random,
): Float32Array {
  const { corners, colourIndices } = skeleton.leaves;
  const clumps = findClumps(skeleton, random);
  const cards = new Float32Array(clumps.length * CARD_FLOATS);
  const units = new Float32Array(12);
  const [FACE, CLUMP, CROWN, ACROSS] = [0, 3, 6, 9];
  const base = new Float32Array(6);

  for (let leaf = 0; leaf < clumps.length; leaf++) {
    const at = leaf * LEAF_FLOATS;
    const x = (corners[at] + corners[at + 6]) / 2;
    const y = (corners[at + 1] + corners[at + 7]) / 2;
    const z = (corners[at + 2] + corners[at + 8]) / 2;
    const { sum, count, brightness, warmth } = clumps[leaf];
    const lit = light.sample(x, y, z);
    setUnit(units, FACE, faces[3 * leaf], faces[3 * leaf + 1], faces[3 * leaf + 2]);
    setUnit(units, CLUMP, x - sum[0] / count, y - sum[1] / count, z - sum[2] / count);
    // Light comes from above everywhere, so its sideways part is what tells of the crown's shape.
    setUnit(units, CROWN, 2 * lit[0], lit[1], 2 * lit[2]);
    setUnit(
      units,
      ACROSS,
      corners[at + 3] - corners[at + 9],
      corners[at + 4] - corners[at + 10],
      corners[at + 5] - corners[at + 11],
    );
    let facing = 0;
    for (let i = 0; i < 3; i++) facing += units[FACE + i] * units[CROWN + i];
    const own = facing < 0 ? -NORMAL_BLEND.leaf : NORMAL_BLEND.leaf;
    const gain = brightness * (1 + LEAF_VARIETY.brightness * (2 * random() - 1));
    for (let i = 0; i < 3; i++) {
      base[i] = own * units[FACE + i] + NORMAL_BLEND.clump * units[CLUMP + i];
      base[i] += NORMAL_BLEND.crown * units[CROWN + i];
      base[3 + i] = gain * palette.channel(colourIndices[leaf], i);
    }
    base[3] *= warmth * (1 + LEAF_VARIETY.warmth * (2 * random() - 1));

    for (let corner = 0; corner < 4; corner++) {
      const vertex = leaf * CARD_FLOATS + corner * VERTEX_FLOATS;
      const fold = (corner % 2) * (corner - 2) * NORMAL_BLEND.fold;
      for (let i = 0; i < 3; i++) {
        cards[vertex + i] = corners[at + 3 * corner + i];
        cards[vertex + COLOUR + i] = Math.min(1, base[3 + i] * CORNER_BRIGHTNESS[corner]);
      }
      setUnit(
        cards,
        vertex + NORMAL,
        base[0] + fold * units[ACROSS],
        base[1] + fold * units[ACROSS + 1],
        base[2] + fold * units[ACROSS + 2],
      );
      cards[vertex + OPENNESS] = lit[3];
      cards[vertex + LEAFNESS] = 1;
    }
  }
  return cards;
}
