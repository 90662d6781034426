import { mat4 } from 'wgpu-matrix';
import shader from '../../wgsl/forest/draw.wgsl';
import { Allocations } from '../gpu/allocations.ts';
import { readTexel } from '../gpu/buffers.ts';
import { createDrawing, type Drawing } from '../gpu/pipeline.ts';
import { PICKING_OPTIONS } from '../world/features.ts';
import { DEPTH_FORMAT, ID_FORMAT, type Frame } from '../world/frame.ts';
import { depthAttachment } from '../world/view.ts';

export interface Pick {
  /** The tree's place in the forest's list, which is the same for as long as the forest is. */
  tree: number;
  /** Its root in the flat world, in metres. */
  position: [x: number, y: number, z: number];
}

export function createIdDrawing(device: GPUDevice): Promise<Drawing> {
  return createDrawing(device, shader, {
    ...PICKING_OPTIONS,
    label: 'tree ids',
    vertex: 'drawIds',
    fragment: 'writeId',
  });
}

/** The point of the frame's clip space that the pixel at `u`, `v` was sampled at. */
function sampledPoint({ width, height, samples }: Frame, u: number, v: number): [number, number] {
  // Only triangles that own a sample were kept; with anti-aliasing, a pixel's centre is not one.
  const [offsetX, offsetY] = samples === 1 ? [0.5, 0.5] : [0.375, 0.125];
  const pixel = (share: number, size: number): number =>
    Math.min(Math.floor(share * size), size - 1);
  return [
    (2 * (pixel(u, width) + offsetX)) / width - 1,
    1 - (2 * (pixel(v, height) + offsetY)) / height,
  ];
}

/** Draws one pixel of `frame` again, with trees' ids for colours, and reads it back. */
export async function pickTree(
  device: GPUDevice,
  frame: Frame,
  u: number,
  v: number,
  redraw: (pass: GPURenderPassEncoder, view: GPUBuffer) => void,
): Promise<Pick | null> {
  const memory = new Allocations(device);
  const [x, y] = sampledPoint(frame, u, v);
  const zoom = mat4.translate(mat4.scaling([frame.width, frame.height, 1]), [-x, -y, 0]);
  const view = memory.uniform('picking view', shader.structs.View);
  view.write({ clipFromWorld: mat4.multiply(zoom, frame.lens.clipFromWorld) });

  const pixel = { width: 1, height: 1, usage: GPUTextureUsage.RENDER_ATTACHMENT };
  const ids = memory.texture('picked id', {
    ...pixel,
    format: ID_FORMAT,
    usage: pixel.usage | GPUTextureUsage.COPY_SRC,
  });
  const encoder = device.createCommandEncoder({ label: 'picking' });
  const pass = encoder.beginRenderPass({
    label: 'picking',
    colorAttachments: [
      { view: ids.createView({ label: ids.label }), loadOp: 'clear', storeOp: 'store' },
    ],
    depthStencilAttachment: depthAttachment(
      memory.view('picked depth', { ...pixel, format: DEPTH_FORMAT }),
      'discard',
    ),
  });
  redraw(pass, view.buffer);
  pass.end();
  device.queue.submit([encoder.finish()]);

  const texel = await readTexel(device, ids).finally(() => memory.destroy());
  const [id] = new Uint32Array(texel);
  const [, rootX, rootY, rootZ] = new Float32Array(texel);
  return id === 0
    ? null
    : { tree: id - 1, position: [frame.camera.x + rootX, rootY, frame.camera.z + rootZ] };
}
