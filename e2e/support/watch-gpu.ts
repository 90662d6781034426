/**
 * Runs in the page before its own scripts. It counts work at the WebGPU API, in `window.gpuWork`,
 * and turns every WebGPU error into a console error.
 */
export function watchGpu() {
  if (!navigator.gpu) return;
  const work = { frames: [], readBacks: 0, queued: 0, mostQueued: 0 };
  let frame = { treeDraws: 0, uploadedBytes: 0, presented: false };
  const pipelines = new WeakMap();
  window.gpuWork = work;

  function spy(type, method, observe) {
    const original = type.prototype[method];
    type.prototype[method] = function (...args) {
      const result = original.apply(this, args);
      observe.call(this, args, result);
      return result;
    };
  }

  spy(GPUAdapter, 'requestDevice', async (_, request) => {
    const device = await request;
    device.addEventListener('uncapturederror', ({ error }) => console.error(error.message));
    window.gpuDevice = device;
  });

  for (const encoder of [GPURenderPassEncoder, GPURenderBundleEncoder]) {
    spy(encoder, 'setPipeline', function ([pipeline]) {
      pipelines.set(this, pipeline);
    });
    for (const draw of ['draw', 'drawIndexed', 'drawIndirect', 'drawIndexedIndirect']) {
      spy(encoder, draw, function () {
        if (pipelines.get(this).label === 'trees') frame.treeDraws++;
      });
    }
  }

  spy(GPUQueue, 'writeBuffer', ([, , data, offset = 0, size]) => {
    const unit = data.BYTES_PER_ELEMENT ?? 1;
    frame.uploadedBytes += size === undefined ? data.byteLength - offset * unit : size * unit;
  });
  spy(GPUQueue, 'writeTexture', ([, data]) => (frame.uploadedBytes += data.byteLength));
  spy(GPUQueue, 'copyExternalImageToTexture', () => (frame.uploadedBytes = Infinity));
  spy(GPUDevice, 'createBuffer', ([{ mappedAtCreation, size }]) => {
    if (mappedAtCreation) frame.uploadedBytes += size;
  });
  spy(GPUBuffer, 'mapAsync', () => work.readBacks++);

  // A frame is everything up to the submit that follows a request for the canvas's texture.
  spy(GPUCanvasContext, 'getCurrentTexture', () => (frame.presented = true));
  spy(GPUQueue, 'submit', async function () {
    if (!frame.presented) return;
    work.frames.push(frame);
    frame = { treeDraws: 0, uploadedBytes: 0, presented: false };
    work.mostQueued = Math.max(work.mostQueued, ++work.queued);
    await this.onSubmittedWorkDone();
    work.queued--;
  });
}
