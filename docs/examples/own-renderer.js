import { createForest, scatter } from 'swaywood';
import { mat4 } from 'wgpu-matrix';

const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const canvas = document.querySelector('canvas');
const size = [(canvas.width = canvas.clientWidth), (canvas.height = canvas.clientHeight)];
const context = canvas.getContext('webgpu');
context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
const depth = device.createTexture({
  size,
  format: 'depth24plus',
  usage: GPUTextureUsage.RENDER_ATTACHMENT,
});

const trees = scatter({ bounds: { minX: -300, minZ: -300, maxX: 300, maxZ: 300 }, spacing: 12 });
export const forest = await createForest({ device, trees, ground: true, sky: true });

async function frame(milliseconds) {
  const encoder = device.createCommandEncoder();
  forest.record(encoder, {
    time: milliseconds / 1000,
    view: mat4.lookAt([0, 25, 120], [0, 15, 0], [0, 1, 0]),
    projection: mat4.perspective(0.9, size[0] / size[1], 0.5, 5000),
    color: context.getCurrentTexture(),
    depth,
    clear: [0, 0, 0, 1],
  });
  device.queue.submit([encoder.finish()]);
  await device.queue.onSubmittedWorkDone();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
