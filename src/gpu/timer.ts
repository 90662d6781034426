import { createStorage, readBuffer } from './buffers.ts';

/**
 * Times a stretch of commands by the GPU's own clock, on a device with `timestamp-query`.
 * Nothing leaves the GPU until `read` is called, so it can wrap every frame.
 */
export class GpuTimer {
  private readonly querySet: GPUQuerySet;
  private readonly ticks: GPUBuffer;

  constructor(private readonly device: GPUDevice) {
    this.querySet = device.createQuerySet({ label: 'timer', type: 'timestamp', count: 2 });
    this.ticks = createStorage(device, 'timer ticks', 16, GPUBufferUsage.QUERY_RESOLVE);
  }

  /** Times the commands that `record` adds to `encoder`. */
  measure(encoder: GPUCommandEncoder, record: () => void): void {
    this.stamp(encoder, { beginningOfPassWriteIndex: 0 });
    record();
    this.stamp(encoder, { endOfPassWriteIndex: 1 });
    encoder.resolveQuerySet(this.querySet, 0, 2, this.ticks, 0);
  }

  /** The milliseconds of the last stretch submitted; none if the GPU's clock was reset in it. */
  async read(): Promise<number | undefined> {
    const [start, end] = new BigUint64Array(await readBuffer(this.device, this.ticks));
    return end > start ? Number(end - start) / 1e6 : undefined;
  }

  destroy(): void {
    this.querySet.destroy();
    this.ticks.destroy();
  }

  // WebGPU writes timestamps only at the ends of a pass.
  private stamp(
    encoder: GPUCommandEncoder,
    index: Omit<GPUComputePassTimestampWrites, 'querySet'>,
  ): void {
    const timestampWrites = { querySet: this.querySet, ...index };
    encoder.beginComputePass({ label: 'timer', timestampWrites }).end();
  }
}
