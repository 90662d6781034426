import shader from '../../wgsl/forest/select.wgsl';
import { SwaywoodError } from '../errors.ts';
import { Allocations } from '../gpu/allocations.ts';
import type { Resources } from '../gpu/pipeline.ts';
import type { StructValues, Uniform } from '../gpu/struct.ts';
import { inSlices } from '../pacing.ts';
import type { Scene } from '../scene/schema.ts';
import { abridged } from '../scene/sections/species.ts';
import type { TreeModel } from '../trees/model.ts';
import { growSpecies } from '../trees/species.ts';
import type { CameraPose } from '../world/camera.ts';
import { curvature } from '../world/frame.ts';
import { wrap } from '../world/hash.ts';
import { meshletCount, packModels, type PackedModels } from './meshlets.ts';
import { GREATEST_SCALE, placeTrees, sideArea, TREE_BYTES, type Placement } from './placement.ts';

const { EDGE_ANGLE } = shader.constants;
const UPLOAD_BYTES = 1 << 22;
// Farther than any camera gets from a forest that does not repeat.
const UNLIMITED_RANGE = 1e12;

/** The settings that a forest must be planted again for. */
export function plantingOf({ forest, path }: Scene): string {
  const species = forest.species.map(abridged);
  return JSON.stringify([{ ...forest, species, range: 0, growth: 0 }, path.width, path.winding]);
}

/** How far from the camera, in the flat world, a tree can still be drawn. */
function reachOf({ forest, bend }: Scene): number {
  const range = forest.repeat ? forest.range : UNLIMITED_RANGE;
  return bend.mode === 'sphere'
    ? Math.min(range, bend.flat + EDGE_ANGLE / Math.abs(curvature(bend)))
    : range;
}

/** A planted forest on the GPU: its trees, its cells, and the meshes of its species. */
export class Forest {
  /** By the names that wgsl/forest gives them. */
  readonly resources: Resources & { trees: GPUBuffer };
  /** The most meshlets that any one tree has. */
  readonly mostParts: number;
  private readonly uniform: Uniform;

  private constructor(
    readonly memory: Allocations,
    readonly placement: Placement,
    packed: PackedModels,
  ) {
    const greatest = (measure: (model: TreeModel) => number): number =>
      Math.max(...placement.models.map(measure));
    this.mostParts = greatest(({ levels }) => Math.max(...levels.map(meshletCount)));
    this.uniform = memory.uniform('forest', shader.structs.Forest).write({
      ...placement.layout,
      greatestHeight: greatest((model) => model.height) * GREATEST_SCALE,
      greatestRadius: greatest((model) => model.radius) * GREATEST_SCALE,
      greatestArea: greatest(sideArea) * GREATEST_SCALE ** 2,
      mostParts: this.mostParts,
    });
    this.resources = {
      forest: this.uniform.buffer,
      trees: memory.storage('trees', Math.max(placement.count, 1) * TREE_BYTES),
      cells: memory.upload('cells', placement.cells),
      mesh: memory.upload('tree meshes', packed.mesh),
      models: memory.upload('tree models', packed.models),
    };
  }

  static async plant(device: GPUDevice, scene: Scene): Promise<Forest> {
    const { maxBufferSize, maxStorageBufferBindingSize } = device.limits;
    const most = Math.floor(Math.min(maxBufferSize, maxStorageBufferBindingSize) / TREE_BYTES);
    if (scene.forest.count > most) {
      const message = `This GPU has room for ${most} trees, not ${scene.forest.count}. Lower forest.count.`;
      throw new SwaywoodError('forest-too-large', message);
    }
    const placement = await placeTrees(scene, await growSpecies(scene.forest.species));
    const forest = new Forest(
      new Allocations(device),
      placement,
      await packModels(placement.models),
    );
    const { buffer, byteLength } = placement.trees;
    await inSlices(Math.ceil(byteLength / UPLOAD_BYTES), (i) => {
      const offset = i * UPLOAD_BYTES;
      device.queue.writeBuffer(
        forest.resources.trees,
        offset,
        buffer,
        offset,
        Math.min(UPLOAD_BYTES, byteLength - offset),
      );
    });
    return forest;
  }

  /** The most cells that can be within reach of the camera. */
  windowCells(scene: Scene): number {
    const { cellSize, cellsPerSide } = this.placement.layout;
    const across = Math.ceil((2 * reachOf(scene)) / cellSize) + 2;
    return (scene.forest.repeat ? across : Math.min(across, cellsPerSide)) ** 2;
  }

  /** Tells the GPU where the camera is in the forest, and which cells are within its reach. */
  lookFrom(camera: CameraPose, scene: Scene): void {
    const { side, cellSize, cellsPerSide } = this.placement.layout;
    const { repeat, range, growth } = scene.forest;
    const reach = reachOf(scene);
    const place = [camera.x, camera.z].map((at) =>
      repeat ? wrap(at + side / 2, side) : at + side / 2,
    );
    const cellAt = (at: number): number =>
      repeat ? at / cellSize : Math.min(Math.max(at / cellSize, 0), cellsPerSide);
    const windowCorner = place.map((at) => Math.floor(cellAt(at - reach)));
    const values: StructValues = {
      cameraMetres: place.map(Math.floor),
      cameraFraction: place.map((at) => wrap(at)),
      // Never quite nothing, since shaders divide by a tree's size.
      growth: Math.max(growth, 1e-4),
      repeats: repeat,
      range: repeat ? range : UNLIMITED_RANGE,
      windowCorner,
      windowSize: place.map((at, axis) =>
        Math.round(Math.ceil(cellAt(at + reach) - 1e-9) - windowCorner[axis]),
      ),
    };
    this.uniform.write(values);
  }
}
