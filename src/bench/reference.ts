import plainShader from '../../wgsl/bench/plain.wgsl';
import plainDeclarations from '../../wgsl/bench/plain.wgsl?declarations';
import shrinkShader from '../../wgsl/bench/shrink.wgsl';
import type { Placement } from '../render/forest/placement.ts';
import { readTexture, type Picture } from '../gpu/buffers.ts';
import { createKernel, dispatchOver } from '../gpu/pipeline.ts';
import type { Lod } from '../assets/model.ts';
import type { Frame } from '../render/world/frame.ts';
import { embed } from './embed.ts';
import { joinWords, lodWithin, packVertices, uvsOf, vertexBuffer } from './geometry.ts';
import { groundMesh } from './ground.ts';
import { inputValues, skyColour } from './inputs.ts';
import { materialsOf, mipsOf, primitivesOf } from './materials.ts';
import { PlainContext } from './plain.ts';
import { estimateInFrustum, forTreesInFrustum } from './visibility.ts';
import type { Workload } from './workload.ts';

// Samples along each side of a pixel, as far as the largest texture allows.
const SUPERSAMPLING = 4;
// Far below the time after which a driver gives a device up.
const SUBMISSION_SECONDS = 0.25;
// Trees are drawn near to far, in bands this many to an octave of distance.
const BANDS_PER_OCTAVE = 4;

/** Keeps references between runs. */
export interface ReferenceCache {
  /** The picture's RGBA bytes. */
  get(key: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
  set(key: string, picture: Picture): Promise<void>;
}

function finestLods({ models }: Placement): Lod[] {
  return models.map((model) => lodWithin(model, Infinity));
}

/** About how many triangles the reference for one frame has. */
export function referenceTriangles(placement: Placement, frame: Frame): number {
  const lods = finestLods(placement);
  return estimateInFrustum(placement, frame, ({ model }) => lods[model].indices.length / 3);
}

async function digest(data: BufferSource): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', data));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The functions and constants that the entry points reach. Other edits to WGSL keep the keys. */
function codeThatRuns(): string[] {
  const resources = Object.values(plainShader.bindings).flatMap(Object.keys);
  const reached = embed(
    plainDeclarations,
    Object.keys(plainShader.bindings),
    Object.fromEntries(resources.map((name) => [name, name])),
  );
  return [...reached.values(), shrinkShader.code]
    .filter((text) => !text.startsWith('struct'))
    .map((text) => text.replace(/\s/g, ''));
}

/** For each time, a hash of everything that its reference depends on, and of nothing about the machine. */
export async function referenceKeys(workload: Workload, times: number[]): Promise<string[]> {
  const placement = await workload.placement();
  const meshes = finestLods(placement).flatMap((lod) => [
    lod.indices,
    packVertices(lod),
    ...(lod.texturing ? [lod.texturing.uvs, lod.texturing.materials] : []),
  ]);
  const materials = materialsOf(placement.models).filter((material) => material !== undefined);
  const mips = await Promise.all(materials.map(mipsOf));
  const texels = mips.flatMap(({ baseColour, normalMap }) => [...baseColour, ...normalMap]);
  const { points } = groundMesh(workload.scene);
  const buffers = [placement.trees, points, ...meshes, ...texels.map(({ data }) => data)];
  const shared = [
    await Promise.all(buffers.map(digest)),
    materials.map(({ alphaCutoff, wrap, isPixelated }) => [alphaCutoff, wrap, isPixelated]),
    [codeThatRuns(), SUPERSAMPLING],
    [workload.width, workload.height, skyColour(workload.scene)],
  ];
  const describe = (time: number): string =>
    JSON.stringify([shared, inputValues(workload.frameAt(time), 1)], (_, value: unknown) =>
      // As the GPU gets them: JavaScript engines differ in the last bits of a double.
      typeof value === 'number' ? Math.fround(value) : value,
    );
  return Promise.all(times.map((time) => digest(new TextEncoder().encode(describe(time)))));
}

/** The trees that may be in view, in lists of one model, near to far. */
function listTrees(placement: Placement, frame: Frame): { model: number; ids: number[] }[] {
  const lists: { model: number; ids: number[] }[] = [];
  forTreesInFrustum(placement, frame, ({ model }, distance, id) => {
    const band = Math.floor(BANDS_PER_OCTAVE * Math.log2(1 + distance));
    (lists[band * placement.models.length + model] ??= { model, ids: [] }).ids.push(id);
  });
  return lists.filter(Boolean);
}

/**
 * Gives a function that draws the frame at a time with every triangle of every tree in the frustum.
 * Alpha is the share of each pixel that is tree. `checkpoint` is called between submissions, and may throw.
 */
export async function createReferenceRenderer(
  device: GPUDevice,
  workload: Workload,
  trianglesPerSecond: number,
  checkpoint: () => void,
): Promise<(time: number) => Promise<Picture>> {
  const placement = await workload.placement();
  const { scene, width, height } = workload;
  const room = device.limits.maxTextureDimension2D / Math.max(width, height);
  const factor = Math.min(SUPERSAMPLING, Math.floor(room));
  const surface = { scene, width: width * factor, height: height * factor, samples: 1 } as const;
  const buffers = [vertexBuffer(0, 'uint32', 'instance'), vertexBuffer(1, 'uint32x4')];
  // Unlike the rivals, it lights every textured sample.
  const context = await PlainContext.create(device, surface, placement, (material) => ({
    label: 'reference trees',
    vertex: material ? 'listedTreesUnlit' : 'listedTreesLit',
    fragment: material ? 'shadeUnlit' : 'shadeLit',
    buffers: material ? [...buffers, vertexBuffer(2, 'float32x2')] : buffers,
  }));
  const { memory } = context;
  const { VERTEX, INDEX } = GPUBufferUsage;
  const meshes = finestLods(placement).map((lod, model) => ({
    vertices: memory.upload('reference vertices', packVertices(lod), VERTEX),
    uvs: memory.upload('reference UVs', uvsOf(lod), VERTEX),
    primitives: primitivesOf(placement.models[model], lod).map(({ material, indices }) => ({
      material,
      indices: memory.upload('reference indices', indices, INDEX),
    })),
    triangles: lod.indices.length / 3,
  }));
  const listed = memory.storage('reference trees', 4 * placement.count, VERTEX);
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
  const picture = memory.texture('reference', { width, height, format: 'rgba8unorm', usage });
  const shrink = await createKernel(device, shrinkShader, 'averageSamples');
  const views = { samples: context.picture.createView(), picture: picture.createView() };

  return async (time) => {
    const frame = workload.frameAt(time);
    const lists = listTrees(placement, frame);
    device.queue.writeBuffer(listed, 0, joinWords(lists.map(({ ids }) => ids)));
    context.look(frame);
    // The nearest trees cost pixels rather than triangles, so submissions start small and grow.
    let allowance = (trianglesPerSecond * SUBMISSION_SECONDS) / 64;
    let [list, doneInList, done] = [0, 0, 0];
    const drawSome = (pass: GPURenderPassEncoder): void => {
      pass.setVertexBuffer(0, listed);
      for (let left = allowance; left > 0 && list < lists.length;) {
        const { model, ids } = lists[list];
        const { vertices, uvs, primitives, triangles } = meshes[model];
        const count = Math.min(ids.length - doneInList, Math.ceil(left / triangles));
        pass.setVertexBuffer(1, vertices);
        pass.setVertexBuffer(2, uvs);
        for (const { material, indices } of primitives) {
          context.materials.use(pass, material, context.resources);
          pass.setIndexBuffer(indices, 'uint32');
          pass.drawIndexed(indices.size / 4, count, 0, 0, done);
        }
        [left, done, doneInList] = [left - count * triangles, done + count, doneInList + count];
        if (doneInList === ids.length) [list, doneInList] = [list + 1, 0];
      }
    };
    for (let first = true; first || list < lists.length; first = false) {
      const start = performance.now();
      context.submit(drawSome, { first, last: false });
      await device.queue.onSubmittedWorkDone();
      if (performance.now() - start < 500 * SUBMISSION_SECONDS) allowance *= 2;
      checkpoint();
    }
    context.submit(() => {}, { first: false });

    const encoder = device.createCommandEncoder({ label: 'reference' });
    const pass = encoder.beginComputePass({ label: 'reference' });
    dispatchOver(pass, shrink, views, picture);
    pass.end();
    device.queue.submit([encoder.finish()]);
    return readTexture(device, picture);
  };
}
