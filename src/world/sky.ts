import shader from '../../wgsl/world/sky.wgsl';
import type { Allocations } from '../gpu/allocations.ts';
import { createKernel, dispatchOver, type Kernel, type Resources } from '../gpu/pipeline.ts';
import type { Uniform } from '../gpu/struct.ts';
import { levelDirection } from './camera.ts';
import type { Frame } from './frame.ts';
import { wrap } from './hash.ts';

// In repeats of the cloud pattern a second.
const CLOUD_SPEED = 0.0012;

/** Fills what was not drawn with sky, sun, clouds and stars: reads `drawn`, writes `composed`. */
export class Sky {
  private constructor(
    private readonly kernel: Kernel,
    private readonly uniform: Uniform,
  ) {}

  static async create(memory: Allocations): Promise<Sky> {
    const kernel = await createKernel(memory.device, shader, 'addSky');
    return new Sky(kernel, memory.uniform('sky', shader.structs.Sky));
  }

  record(pass: GPUComputePassEncoder, frame: Frame, shared: Resources): void {
    const { sky, sun, sway } = frame.scene;
    const { right, up, forward, tangents } = frame.lens;
    const { buffer } = this.uniform.write({
      rayFromClip: [
        ...right.map((v) => v * tangents[0]),
        0,
        ...up.map((v) => v * tangents[1]),
        0,
        ...forward,
        0,
      ],
      cloudDrift: levelDirection(sway.direction).map((v) => wrap(-v * CLOUD_SPEED * frame.time)),
      clouds: sky.clouds,
      stars: sky.stars,
      sunDisc: sun.disc,
    });
    dispatchOver(pass, this.kernel, { ...shared, sky: buffer }, frame);
  }
}
