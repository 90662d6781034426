import { Timeline } from '../../audio/timeline.ts';
import { readTexture } from '../../gpu/buffers.ts';
import { Renderer } from '../../renderer/renderer.ts';
import type { CreateContender } from './contender.ts';

/** The engine's renderer, as the app and the library use it. */
export const create: CreateContender = async (device, workload) => {
  const { scene, width, height } = workload;
  const timeline = await Timeline.create(device, scene);
  const renderer = await Renderer.create(device, scene, timeline);
  const { STORAGE_BINDING, RENDER_ATTACHMENT, COPY_SRC } = GPUTextureUsage;
  const target = device.createTexture({
    label: 'picture',
    size: [width, height],
    format: 'rgba8unorm',
    usage: STORAGE_BINDING | RENDER_ATTACHMENT | COPY_SRC,
  });
  return {
    setDetail: (detail) => renderer.setScene({ ...scene, quality: { ...scene.quality, detail } }),
    draw(time) {
      const encoder = device.createCommandEncoder({ label: 'frame' });
      renderer.record(encoder, { time, target, exact: true, camera: workload.cameraAt(time) });
      device.queue.submit([encoder.finish()]);
    },
    finished: () => device.queue.onSubmittedWorkDone(),
    capture: () => readTexture(device, target),
    counts: () => renderer.stats(),
    destroy() {
      renderer.destroy();
      timeline.destroy();
    },
  };
};
