import { afterAll } from 'vitest';
import { mat4d } from 'wgpu-matrix';
import { createForest } from '../../src/embed/index.ts';
import { readTexture } from '../../src/gpu/buffers.ts';
import { testDevice } from '../support/gpu.ts';

/** Small enough to grow at once. */
export const SPECIES = [
  {
    axiom: 'FFA',
    rules: ['A -> [&FA]/[&FA]/[&FA]'],
    angle: 45,
    steps: 3,
    leafSize: 1.2,
    height: 12,
    variants: 1,
  },
];
export const STORM = { amplitude: 0.3, branches: 0.5, leaves: 0.2, gusts: 0.3 };
export const hills = (x, z) => 60 * Math.sin(x / 50) + 40 * Math.cos(z / 37);
export const square = (half, x = 0, z = 0) => ({
  minX: x - half,
  maxX: x + half,
  minZ: z - half,
  maxZ: z + half,
});

const made = [];
afterAll(() => made.splice(0).forEach((forest) => forest.destroy()));

export async function forestOf(trees, { forest = {}, ...scene } = {}, options = {}) {
  const device = await testDevice();
  const created = await createForest({
    device,
    trees,
    scene: { ...scene, forest: { species: SPECIES, ...forest } },
    ...options,
  });
  made.push(created);
  return created;
}

/** A perspective camera, or an orthographic one that sees `span` metres each way. */
export function cameraAt(
  eye,
  target,
  { reversedDepth = false, span = 0, near = 0.1, far = 3000, aspect = 1.5 } = {},
) {
  const [first, last] = reversedDepth ? [far, near] : [near, far];
  const projection = span
    ? mat4d.ortho(-span * aspect, span * aspect, -span, span, first, last)
    : (reversedDepth ? mat4d.perspectiveReverseZ : mat4d.perspective)(1, aspect, near, far);
  return { view: mat4d.lookAt(eye, target, [0, 1, 0]), projection, reversedDepth };
}

/** Draws over transparent black, so that alpha says where trees are. */
export async function draw(
  forest,
  camera,
  {
    size = [96, 64],
    format = 'rgba8unorm',
    depthFormat = 'depth24plus',
    sampleCount = 1,
    ...request
  } = {},
) {
  const device = await testDevice();
  const { RENDER_ATTACHMENT, COPY_SRC } = GPUTextureUsage;
  const texture = (options) =>
    device.createTexture({ size, format, usage: RENDER_ATTACHMENT | COPY_SRC, ...options });
  const shown = texture({});
  const samples = { sampleCount, usage: RENDER_ATTACHMENT };
  const targets =
    sampleCount > 1 ? { color: texture(samples), resolveTarget: shown } : { color: shown };
  const depth = texture(
    depthFormat === 'depth32float' && sampleCount === 1
      ? { format: depthFormat }
      : { ...samples, format: depthFormat },
  );
  const encoder = device.createCommandEncoder();
  forest.record(encoder, {
    time: 0,
    clear: [0, 0, 0, 0],
    ...camera,
    ...targets,
    depth,
    ...request,
  });
  device.queue.submit([encoder.finish()]);
  const picture = await readTexture(device, shown);
  const covered = [...Array(size[0] * size[1]).keys()].filter(
    (pixel) => picture.data[4 * pixel + 3] > 0,
  );
  const depths = async () => new Float32Array((await readTexture(device, depth)).data.buffer);
  return { ...picture, covered, depths, ...(await forest.stats()) };
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const meanColour = ({ data, covered }) =>
  [0, 1, 2].map((i) => mean(covered.map((pixel) => data[4 * pixel + i])));
