import confirmShader from '../../wgsl/forest/confirm.wgsl';
import demandShader from '../../wgsl/forest/demand.wgsl';
import emitShader from '../../wgsl/forest/emit.wgsl';
import occludeShader from '../../wgsl/forest/occlude.wgsl';
import reduceShader from '../../wgsl/forest/reduce.wgsl';
import selectShader from '../../wgsl/forest/select.wgsl';
import { Remade, type Allocations } from '../gpu/allocations.ts';
import { readBuffer } from '../gpu/buffers.ts';
import {
  allOf,
  createKernel,
  dispatch,
  dispatchOver,
  useDrawing,
  type Drawing,
  type Kernel,
  type Resources,
} from '../gpu/pipeline.ts';
import type { Uniform } from '../gpu/struct.ts';
import type { Frame } from '../world/frame.ts';
import type { View } from '../world/view.ts';
import {
  allocateLists,
  partCapacity,
  patchCount,
  triangleDensity,
  type Lists,
} from './capacity.ts';
import type { Forest } from './forest.ts';

const { constants, structs } = selectShader;
const MODES = {
  off: constants.CULL_OFF,
  frustum: constants.CULL_FRUSTUM,
  occlusion: constants.CULL_OCCLUSION,
};
// About four times as many threads as the largest GPUs run at once.
const MOST_WORKGROUPS = 16_384;

const NEAR_THREADS = demandShader.constants.NEAR_SIDE ** 2 * constants.WORKGROUP;

// These makers' GPUs snap corners to 1/256 pixel, as Direct3D demands. Vulkan and Metal allow 1/16.
const FINE_RASTERISERS = ['amd', 'intel', 'nvidia'];

/** How far the draw's rasteriser may be from the one in wgsl/forest/raster.wgsl, in pixels. */
function margins(
  { adapterInfo }: GPUDevice,
  samples: number,
): { snapMargin: number; depthSpread: number } {
  // Half a step of snapping, and 0.006 for rounding that differs between the two.
  if (FINE_RASTERISERS.includes(adapterInfo.vendor)) return { snapMargin: 0.008, depthSpread: 0 };
  // With several samples, SwiftShader takes a sample's depth from elsewhere in its pixel.
  return { snapMargin: 0.04, depthSpread: samples > 1 ? 0.75 : 0 };
}

export type VisibilityKernels = Record<
  | 'countDemand'
  | 'selectCells'
  | 'selectTrees'
  | 'occludeSmall'
  | 'occludeLarge'
  | 'reduceTiles'
  | 'confirm'
  | 'countBuckets'
  | 'placePatches'
  | 'placeBuckets'
  | 'writeIndices',
  Kernel
>;

export function createVisibilityKernels(device: GPUDevice): Promise<VisibilityKernels> {
  return allOf({
    countDemand: createKernel(device, demandShader, 'countDemand'),
    selectCells: createKernel(device, selectShader, 'selectCells'),
    selectTrees: createKernel(device, selectShader, 'selectTrees'),
    occludeSmall: createKernel(device, occludeShader, 'occludeSmall'),
    occludeLarge: createKernel(device, occludeShader, 'occludeLarge'),
    reduceTiles: createKernel(device, reduceShader, 'reduceTiles'),
    confirm: createKernel(device, confirmShader, 'confirm'),
    countBuckets: createKernel(device, emitShader, 'countBuckets'),
    placePatches: createKernel(device, emitShader, 'placePatches'),
    placeBuckets: createKernel(device, emitShader, 'placeBuckets'),
    writeIndices: createKernel(device, emitShader, 'writeIndices'),
  });
}

/** What one view shows of the forest in this frame. */
export interface Selection {
  /** The view's uniform, as the shaders name it. */
  view: GPUBuffer;
  /** Records the kernels that fill the draw's indices. */
  cull(pass: GPUComputePassEncoder, shared: Resources): void;
  /** Records the one draw. */
  draw(pass: GPURenderPassEncoder, drawing: Drawing, shared: Resources): void;
}

/** Decides, on the GPU, which triangles of which trees go into a view's one draw. */
export class Visibility {
  private readonly view: Uniform;
  private readonly culling: Uniform;
  private readonly tally: GPUBuffer;
  private readonly lists: Remade<Lists>;
  private readonly slices: Remade<GPUBuffer[]>;

  constructor(
    private readonly memory: Allocations,
    private readonly label: string,
    private readonly kernels: VisibilityKernels,
  ) {
    this.view = memory.uniform(`${label} view`, structs.View);
    this.culling = memory.uniform(`${label} culling`, structs.Culling);
    this.tally = memory.storage(`${label} tally`, structs.Tally.size, GPUBufferUsage.INDIRECT);
    this.lists = new Remade(memory);
    this.slices = new Remade(memory);
  }

  /** Starts a frame: uploads the view and clears what the last frame left. */
  begin(encoder: GPUCommandEncoder, frame: Frame, view: View, forest: Forest): Selection {
    const { clipFromWorld, size, samples, focus, distanceBias } = view;
    const { culling } = frame.scene.quality;
    const occlude = culling === 'occlusion';
    const cells = forest.windowCells(frame.scene);
    const capacity = partCapacity(this.memory.device, frame.scene, view, forest);
    const lists = this.lists.get([capacity, cells, size, samples, occlude], (memory) =>
      allocateLists(memory, this.label, { view, capacity, cells, occlude }),
    );
    const slices = this.sliceUniforms(occlude ? view.sliceStarts : []);

    this.view.write({ clipFromWorld, size, samples, focus });
    const detail = triangleDensity(view, frame.detail);
    this.culling.write({
      mode: MODES[culling],
      partCapacity: capacity,
      detail,
      distanceBias,
      ...margins(this.memory.device, samples),
    });
    for (const counts of [this.tally, lists.occluders, lists.patches, lists.buckets])
      encoder.clearBuffer(counts);

    const own = {
      ...forest.resources,
      ...lists,
      view: this.view.buffer,
      culling: this.culling.buffer,
      tally: this.tally,
    };
    return {
      view: own.view,
      cull: (pass, shared) =>
        this.cull(pass, { ...shared, ...own }, { view, capacity, cells, occlude, slices }),
      draw: (pass, drawing, shared) => {
        useDrawing(pass, drawing, { ...own, ...shared });
        pass.setIndexBuffer(lists.indices, 'uint32');
        pass.drawIndexedIndirect(this.tally, 0);
      },
    };
  }

  /** The trees that passed culling in the last frame submitted, and the triangles drawn of them. */
  async counts(): Promise<{ treesDrawn: number; triangles: number }> {
    const { trees, indexCount } = structs.Tally.fields;
    const words = new Uint32Array(
      await readBuffer(this.memory.device, this.tally, 0, trees.offset + 4),
    );
    return { treesDrawn: words[trees.offset / 4], triangles: words[indexCount.offset / 4] / 3 };
  }

  private sliceUniforms(starts: number[]): GPUBuffer[] {
    return this.slices.get(starts, (memory) =>
      [0, ...starts].map((start, index) => {
        const values = { index, start, end: starts[index] ?? Number.MAX_SAFE_INTEGER };
        return memory.uniform(`${this.label} slice`, structs.Slice).write(values).buffer;
      }),
    );
  }

  private cull(
    pass: GPUComputePassEncoder,
    resources: Resources,
    {
      view,
      capacity,
      cells,
      occlude,
      slices,
    }: { view: View; capacity: number; cells: number; occlude: boolean; slices: GPUBuffer[] },
  ): void {
    const { kernels } = this;
    const run = (kernel: Kernel, threads: number): void =>
      dispatch(
        pass,
        kernel,
        kernel.bind(resources),
        Math.min(Math.ceil(threads / constants.WORKGROUP), MOST_WORKGROUPS),
      );
    const [width, height] = view.size.map((pixels) => pixels / constants.TILE_PIXELS);
    // Lists are seldom full, and a thread with nothing to do is not free on a software adapter.
    const threads = capacity / 2;

    resources.slice = slices[0];
    run(kernels.countDemand, Math.max(cells, NEAR_THREADS));
    for (const slice of slices) {
      resources.slice = slice;
      run(kernels.selectCells, cells);
      run(kernels.selectTrees, threads / 4);
      if (!occlude) continue;
      run(kernels.occludeSmall, threads);
      run(kernels.occludeLarge, threads / 2);
      dispatchOver(pass, kernels.reduceTiles, resources, { width, height });
    }
    if (occlude) run(kernels.confirm, threads);
    run(kernels.countBuckets, threads / 2);
    run(kernels.placePatches, 1);
    run(kernels.placeBuckets, patchCount(view));
    run(kernels.writeIndices, threads / 2);
  }
}
