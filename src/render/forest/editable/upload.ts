import editShader from '../../../../wgsl/forest/edit.wgsl';
import shader from '../../../../wgsl/forest/cull-trees.wgsl';
import { Remade, type Allocations } from '../../../gpu/allocations.ts';
import { allOf, createKernel, dispatch, type Kernel } from '../../../gpu/pipeline.ts';
import { CELL_WORDS, TREE_BYTES, TREE_WORDS } from '../placement.ts';
import { packCell, type Cell } from './cells.ts';
import type { TreeStore } from './store.ts';

const { NEAR_SIDE, TILTS_ACROSS } = shader.constants;
const { EDIT_WORDS, IS_CELL } = editShader.constants;
const NEAR_COPIES = NEAR_SIDE ** 2;
const MOST_WORKGROUPS = 1024;
const LABEL = 'tree edits';

type EditKernels = Record<'applyEdits' | 'applyTilts', Kernel>;

export function createEditKernels(device: GPUDevice): Promise<EditKernels> {
  return allOf({
    applyEdits: createKernel(device, editShader, 'applyEdits'),
    applyTilts: createKernel(device, editShader, 'applyTilts'),
  });
}

/** How many trees the texture of tilts holds. */
export function mostTilts({ limits }: GPUDevice): number {
  return TILTS_ACROSS * limits.maxTextureDimension2D;
}

export function powerOfTwoAbove(value: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(value, 64)));
}

function packCells(cells: (Cell | undefined)[]): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(cells.length * CELL_WORDS);
  cells.forEach((cell, i) => packCell(cell, words, i * CELL_WORDS));
  return words;
}

/** Keeps the GPU's copy of a store up to date. */
export class StoreUpload {
  readonly resources: { trees?: GPUBuffer; cells?: GPUBuffer; tilts?: GPUTextureView } = {};
  cellRoom = 0;
  /** Two buffers, so that growing can copy from the old one to the new. */
  private readonly treeBuffers: Remade<GPUBuffer>[];
  private readonly cells: Remade<GPUBuffer>;
  private readonly tilts: Remade<GPUTextureView>;
  private readonly editBuffer: Remade<GPUBuffer>;
  private edits = new Uint32Array(0);

  constructor(
    private readonly memory: Allocations,
    private readonly store: TreeStore,
    private readonly kernels: EditKernels,
  ) {
    this.treeBuffers = [new Remade(memory), new Remade(memory)];
    this.cells = new Remade(memory);
    this.tilts = new Remade(memory);
    this.editBuffer = new Remade(memory);
  }

  /** `near` are the cells around the camera, row by row. */
  send(near: (Cell | undefined)[]): void {
    const { store, resources } = this;
    const { queue } = this.memory.device;
    const changedSlots = store.slots.takeChanges();
    const changedCells = store.cells.takeChanged();
    const trees = this.growTrees();
    if (!changedSlots)
      queue.writeBuffer(trees, 0, store.slots.words, 0, store.cells.end * TREE_WORDS);
    if (!changedSlots) this.tilts.release();
    if (store.greatestTilt > 0) resources.tilts = this.tiltTexture();

    this.cellRoom = powerOfTwoAbove(store.cells.list.length);
    const cells = this.cells.get([this.cellRoom], (memory) =>
      memory.storage('cells', (NEAR_COPIES + this.cellRoom) * CELL_WORDS * 4),
    );
    const sendsAllCells = !changedSlots || cells !== resources.cells;
    if (sendsAllCells)
      queue.writeBuffer(cells, NEAR_COPIES * CELL_WORDS * 4, packCells(store.cells.list));
    queue.writeBuffer(cells, 0, packCells(near));
    resources.cells = cells;
    this.scatter(changedSlots ?? [], sendsAllCells ? [] : changedCells);
  }

  private growTrees(): GPUBuffer {
    const { trees } = this.resources;
    const bytes = this.store.slots.capacity * TREE_BYTES;
    if (trees?.size === bytes) return trees;
    const [next, former] = this.treeBuffers.reverse();
    const grown = next.get([bytes], (memory) => memory.storage('trees', bytes));
    if (trees) this.submit((encoder) => encoder.copyBufferToBuffer(trees, 0, grown, 0, trees.size));
    former.release();
    return (this.resources.trees = grown);
  }

  /** A new one starts with every tilt. */
  private tiltTexture(): GPUTextureView {
    const { capacity, tilts } = this.store.slots;
    const size = { width: TILTS_ACROSS, height: Math.ceil(capacity / TILTS_ACROSS) };
    return this.tilts.get([size.height], (memory) => {
      const { TEXTURE_BINDING, STORAGE_BINDING, COPY_DST } = GPUTextureUsage;
      const usage = TEXTURE_BINDING | STORAGE_BINDING | COPY_DST;
      const texture = memory.texture('tilts', { ...size, format: 'r32uint', usage });
      const rows = new Uint32Array(size.width * size.height);
      rows.set(tilts.subarray(0, capacity));
      memory.device.queue.writeTexture({ texture }, rows, { bytesPerRow: 4 * size.width }, size);
      return texture.createView({ label: 'tilts' });
    });
  }

  private scatter(slots: ArrayLike<number>, cells: Cell[]): void {
    const count = slots.length + cells.length;
    if (count === 0) return;
    const { words, tilts } = this.store.slots;
    const length = 1 + count * EDIT_WORDS;
    if (length > this.edits.length) this.edits = new Uint32Array(Math.ceil(1.5 * length));
    const { edits, resources, kernels } = this;
    let at = 0;
    edits[at++] = count;
    for (let edit = 0; edit < slots.length; edit++) {
      const slot = slots[edit];
      edits[at++] = slot;
      for (let i = 0; i < TREE_WORDS; i++) edits[at++] = words[slot * TREE_WORDS + i];
      edits[at++] = tilts[slot];
    }
    for (const cell of cells) {
      edits[at] = IS_CELL + NEAR_COPIES + cell.index;
      packCell(cell, edits, at + 1);
      at += EDIT_WORDS;
    }
    const buffer = this.editBuffer.get([edits.length], (memory) =>
      memory.storage(LABEL, edits.byteLength),
    );
    this.memory.device.queue.writeBuffer(buffer, 0, edits, 0, length);
    const workgroups = Math.min(Math.ceil(count / 64), MOST_WORKGROUPS);
    this.submit((encoder) => {
      const pass = encoder.beginComputePass({ label: LABEL });
      for (const kernel of resources.tilts ? Object.values(kernels) : [kernels.applyEdits]) {
        dispatch(pass, kernel, kernel.bind(resources, { edits: buffer }), workgroups);
      }
      pass.end();
    });
  }

  /** Submitted here, so that edits are not lost with an encoder that the host drops. */
  private submit(record: (encoder: GPUCommandEncoder) => void): void {
    const { device } = this.memory;
    const encoder = device.createCommandEncoder({ label: LABEL });
    record(encoder);
    device.queue.submit([encoder.finish()]);
  }
}
