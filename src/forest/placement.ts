import shader from '../../wgsl/forest/select.wgsl';
import { inSlices } from '../pacing.ts';
import type { Scene } from '../scene/schema.ts';
import type { GrownSpecies, TreeModel } from '../trees/model.ts';
import { hash } from '../world/hash.ts';
import { Path } from '../world/path.ts';
import { Field } from './field.ts';
import { layOut, type Layout } from './layout.ts';
import { rankSites, Sites, SITES_PER_CELL } from './sites.ts';

export const TREE_BYTES = shader.structs.Tree.size;
const TREE_WORDS = TREE_BYTES / 4;
const CELL_WORDS = shader.structs.Cell.size / 4;
const { SCALE_OCTAVES } = shader.constants;

const SCALES = Float64Array.from(
  { length: 256 },
  (_, byte) => 2 ** ((byte / 256 - 0.5) * SCALE_OCTAVES),
);
// The scale's byte for each value of a random byte: grown trees of 0.75 to 1.25, and a few saplings.
const SAPLINGS = 20;
const SCALE_BYTES = Uint8Array.from({ length: 256 }, (_, i) => {
  const scale =
    i < SAPLINGS ? 0.3 + (0.3 * i) / SAPLINGS : 0.75 + (0.5 * (i - SAPLINGS)) / (256 - SAPLINGS);
  return 256 * (Math.log2(scale) / SCALE_OCTAVES + 0.5);
});
export const GREATEST_SCALE = SCALES[SCALE_BYTES[255]];

/** Where every tree stands, as the `Tree` and `Cell` structs of wgsl/forest. */
export interface Placement {
  layout: Layout;
  path: Path;
  count: number;
  trees: Float32Array<ArrayBuffer>;
  cells: Uint32Array<ArrayBuffer>;
  /** Every variant of every species; a tree names one by its index. */
  models: TreeModel[];
}

export interface PlacedTree {
  /** In the flat world, whose origin is the forest's centre. */
  x: number;
  y: number;
  z: number;
  /** In turns about +Y. */
  turn: number;
  scale: number;
  tint: number;
  model: number;
}

export function placedTree({ trees, layout }: Placement, id: number): PlacedTree {
  const [x, y, z] = trees.subarray(id * TREE_WORDS);
  const [turn, scale, tint, model] = new Uint8Array(trees.buffer, id * TREE_BYTES + 12, 4);
  const half = layout.side / 2;
  return {
    x: x - half,
    y,
    z: z - half,
    turn: turn / 256,
    scale: SCALES[scale],
    tint: tint / 255,
    model,
  };
}

/** What decides a tree's detail: the rectangle that its model fills when seen from the side. */
export function sideArea({ height, radius }: TreeModel): number {
  return 2 * radius * height;
}

const SHARE_STEPS = 1024;

/** For each step of the range of shares, the first model of the species there and how many it has. */
function shareTable(species: GrownSpecies[]): { first: Uint8Array; count: Uint8Array } {
  const table = { first: new Uint8Array(SHARE_STEPS), count: new Uint8Array(SHARE_STEPS) };
  const total = species.reduce((sum, { share }) => sum + share, 0) || 1;
  let before = 0;
  let firstModel = 0;
  for (const { share, variants } of species) {
    const start = Math.round((before / total) * SHARE_STEPS);
    table.first.fill(firstModel, start);
    table.count.fill(variants.length, start);
    before += share;
    firstModel += variants.length;
  }
  return table;
}

/** Plants exactly `forest.count` trees from the seed, in stands of a species, clear of the path. */
export async function placeTrees(
  scene: Pick<Scene, 'forest' | 'path'>,
  species: GrownSpecies[],
): Promise<Placement> {
  const { count, seed } = scene.forest;
  const layout = layOut(scene);
  const { cellsPerSide } = layout;
  const path = new Path(scene, layout.side);
  const sites = new Sites(layout, hash(seed, 0));
  const ranking = await rankSites(scene.forest, layout, sites, path);

  const models = species.flatMap(({ variants }) => variants);
  const areas = models.map(sideArea);
  const shares = shareTable(species);
  const stands = new Field(layout, hash(seed, 3), 7);
  const [traitSeed, speciesSeed] = [hash(seed, 4), hash(seed, 5)];
  const trees = new Float32Array(count * TREE_WORDS);
  const traits = new Uint32Array(trees.buffer);
  const cells = new Uint32Array(cellsPerSide ** 2 * CELL_WORDS);
  const cellAreas = new Float32Array(cells.buffer);

  const plant = (id: number, site: number): number => {
    const bits = hash(traitSeed, site);
    const stand = stands.at(sites.x, sites.z);
    // Wrapping spreads the field evenly over the shares; the chance mixes neighbouring stands.
    const step =
      ((2.5 * stand + (0.55 * hash(speciesSeed, site)) / 2 ** 32) * SHARE_STEPS) &
      (SHARE_STEPS - 1);
    const model = shares.first[step] + ((bits >>> 24) % shares.count[step]);
    const scale = SCALE_BYTES[(bits >>> 8) & 255];
    const warmth = 0.45 * stand + (0.55 * ((bits >>> 16) & 255)) / 255;
    const tint = 255 * warmth * warmth * (3 - 2 * warmth);
    trees[id * TREE_WORDS] = sites.x;
    trees[id * TREE_WORDS + 2] = sites.z;
    traits[id * TREE_WORDS + 3] = (bits & 255) | (scale << 8) | (tint << 16) | (model << 24);
    return areas[model] * SCALES[scale] ** 2;
  };

  const { ranks, cutoff } = ranking;
  let { atCutoff } = ranking;
  let planted = 0;
  await inSlices(cellsPerSide, (cellZ) => {
    for (let cellX = 0; cellX < cellsPerSide; cellX++) {
      const cell = cellZ * cellsPerSide + cellX;
      const first = planted;
      let area = 0;
      for (let turn = 0, site = cell * SITES_PER_CELL; turn < SITES_PER_CELL; turn++, site++) {
        if (ranks[site] > cutoff || (ranks[site] === cutoff && atCutoff-- <= 0)) continue;
        sites.locate(cellX, cellZ, turn);
        area += plant(planted++, site);
      }
      cells[cell * CELL_WORDS] = first;
      cells[cell * CELL_WORDS + 1] = planted - first;
      cellAreas[cell * CELL_WORDS + 2] = area;
    }
  });
  return { layout, path, count, trees, cells, models };
}
