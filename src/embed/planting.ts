import type { GrownSpecies, TreeModel } from '../assets/model.ts';
import { growSpecies } from '../assets/species.ts';
import { refuse } from '../core/errors.ts';
import { inSlices } from '../core/pacing.ts';
import type { Box } from '../render/forest/editable/cells.ts';
import { EditableForest } from '../render/forest/editable/editable-forest.ts';
import type { Trees } from '../render/forest/editable/input.ts';
import { visitStored } from '../render/forest/editable/nearby.ts';
import { unpackTilt } from '../render/forest/editable/tilt.ts';
import { Forest } from '../render/forest/forest.ts';
import { ModelCache } from '../render/forest/model-cache.ts';
import { modelsOf, placedTree, TREE_WORDS } from '../render/forest/placement.ts';
import { MAX_PLANTED_SCALE, modelOf, scaleOf } from '../render/forest/traits.ts';
import { visitPlaced, type TreeVisitor } from '../render/forest/trunks.ts';
import type { Vector } from '../render/world/camera.ts';
import { Path } from '../render/world/path.ts';
import type { Scene } from '../scene/schema.ts';
import { isLoaded, type Species } from '../scene/sections/species.ts';
import type { Settings } from './live-settings.ts';
import { TriangleBvh } from './triangle-bvh.ts';

// The ground's trail among a host's trees repeats after this many metres.
const TRAIL_PERIOD = 1024;

/** A tree as it is stored. */
interface StoredTree {
  position: Vector;
  scale: number;
  rotation: number;
  tint: number;
  tilt: Vector;
  /** Its place in `models`. */
  model: number;
}

/** The squares that trees are kept in. */
interface Grid {
  cellSize: number;
  /** The x and z of some cell's corner. */
  corner: number[];
  /** Around every root. */
  box: Box;
  /** No point of any tree is farther from its root. */
  greatestReach: number;
  /** How far a search goes, in a forest without end. */
  range: number;
}

/** A forest's trees as the CPU knows them, whether its settings planted them or its host did. */
export interface Planting {
  readonly forest: Forest | EditableForest;
  readonly species: GrownSpecies[];
  readonly models: TreeModel[];
  readonly count: number;
  readonly path: Path;
  has(id: number): boolean;
  /** Of an id that it has. */
  stateOf(id: number): StoredTree;
  /** Where it is in the GPU's `trees`. */
  slotOf(id: number): number;
  grid(): Grid;
  /** May leave out trees whose roots are not within `heights`. */
  visitAround(
    x: number,
    z: number,
    reach: number,
    visit: TreeVisitor,
    heights?: [number, number],
  ): void;
}

function greatestReach(models: TreeModel[]): number {
  return Math.max(...models.map(({ height, radius }) => Math.hypot(height, radius)));
}

function rootHeights(trees: Float32Array): number[] {
  const heights = [Infinity, -Infinity];
  for (let at = 1; at < trees.length; at += TREE_WORDS) {
    heights[0] = Math.min(heights[0], trees[at]);
    heights[1] = Math.max(heights[1], trees[at]);
  }
  return heights;
}

function fromSettings(forest: Forest, species: GrownSpecies[], settings: Settings): Planting {
  const { placement } = forest;
  const { count, path, models, layout } = placement;
  const { repeat } = settings.scene.forest;
  const half = repeat ? Infinity : layout.side / 2;
  const [lowest, highest] = rootHeights(placement.trees);
  return {
    forest,
    species,
    models,
    count,
    path,
    has: (id) => Number.isInteger(id) && id >= 0 && id < count,
    stateOf(id) {
      const { x, y, z, turn, ...traits } = placedTree(placement, id);
      return { ...traits, position: [x, y, z], rotation: 2 * Math.PI * turn, tilt: [0, 1, 0] };
    },
    slotOf: (id) => id,
    grid: () => ({
      cellSize: layout.cellSize,
      corner: [-layout.side / 2, -layout.side / 2],
      box: [
        [-half, lowest, -half],
        [half, highest, half],
      ],
      greatestReach: MAX_PLANTED_SCALE * greatestReach(models),
      range: repeat ? settings.scene.forest.range : Infinity,
    }),
    visitAround: (x, z, reach, visit) => visitPlaced(placement, repeat, [x, z, reach], visit),
  };
}

function fromHost(forest: EditableForest, scene: Scene): Planting {
  const { store, reader, cellSize } = forest;
  const { slots } = store;
  return {
    forest,
    get species() {
      return reader.species;
    },
    get models() {
      return store.models;
    },
    get count() {
      return slots.ids.count;
    },
    get path() {
      return new Path(scene, TRAIL_PERIOD);
    },
    has: (id) => slots.ids.has(id),
    stateOf(id) {
      const slot = slots.ids.slotOf(id);
      const { position, tilt } = store.rootingIn(slot);
      const traits = slots.traitsIn(slot);
      return {
        position: [store.origin[0] + position[0], position[1], store.origin[1] + position[2]],
        scale: scaleOf(traits),
        rotation: (2 * Math.PI * (traits & 255)) / 256,
        tint: ((traits >>> 16) & 255) / 255,
        tilt: unpackTilt(tilt),
        model: modelOf(traits),
      };
    },
    slotOf: (id) => slots.ids.slotOf(id),
    grid: () => ({
      cellSize,
      corner: store.origin,
      box: store.box,
      greatestReach: store.greatestScale * greatestReach(store.models),
      range: Infinity,
    }),
    visitAround: (...args) => visitStored(store, ...args),
  };
}

const unshaded = new WeakMap<TreeModel, TreeModel>();

/** Without the ambient occlusion that importing baked into it. */
function asAuthored(model: TreeModel): TreeModel {
  if (model.lods.every(({ vertices }) => vertices.ambientOcclusion.every((open) => open === 1)))
    return model;
  const lods = model.lods.map(({ vertices, ...lod }) => ({
    ...lod,
    vertices: { ...vertices, ambientOcclusion: vertices.ambientOcclusion.map(() => 1) },
    meshlets: undefined,
  }));
  if (!unshaded.has(model)) unshaded.set(model, { ...model, lods });
  return unshaded.get(model) ?? model;
}

/** Grows species, ready for the first ray. */
export async function grow(
  species: readonly Species[],
  { isLitByHost }: Settings,
): Promise<GrownSpecies[]> {
  const grown = (await growSpecies(species)).map((one, i) =>
    isLitByHost && isLoaded(species[i]) ? { ...one, variants: one.variants.map(asAuthored) } : one,
  );
  const models = modelsOf(grown);
  await inSlices(models.length, (i) => TriangleBvh.of(models[i]));
  return grown;
}

export async function plant(
  device: GPUDevice,
  settings: Settings,
  trees?: Trees,
): Promise<Planting> {
  const { scene } = settings;
  // It compiles while the trees grow.
  ModelCache.of(device);
  const species = await grow(scene.forest.species, settings);
  return trees === undefined
    ? fromSettings(await Forest.plant(device, scene, species), species, settings)
    : fromHost(await EditableForest.plant(device, species, scene.forest.seed, trees), scene);
}

export function editable({ forest }: Planting): EditableForest {
  if (forest instanceof EditableForest) return forest;
  return refuse(
    'This forest was planted from its settings, so its trees are fixed. Create it with `trees`, if only { positions: [] }.',
  );
}
