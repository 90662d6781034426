import shader from '../../wgsl/world/sky.wgsl';
import type { Allocations } from '../gpu/allocations.ts';
import { createKernel, dispatchOver, type Kernel, type Resources } from '../gpu/pipeline.ts';
import type { StructValues, Uniform } from '../gpu/struct.ts';
import { levelDirection } from './camera.ts';
import type { Frame, SampleCount } from './frame.ts';
import { wrap } from './hash.ts';

// In repeats of the cloud pattern a second.
const CLOUD_SPEED = 0.0012;

/** The `Sky` struct of wgsl/world/sky.wgsl. */
export function skyValues(
  { scene: { sky, sun, sway }, time }: Frame,
  hasGlass: boolean,
): StructValues {
  return {
    cloudDrift: levelDirection(sway.direction).map((v) => wrap(-v * CLOUD_SPEED * time)),
    hasGlass,
    clouds: sky.clouds,
    stars: sky.stars,
    sunDisc: sun.disc,
  };
}

/** Fills what was not drawn with sky, sun, clouds and stars: reads `drawn`, writes `composed`. */
export class Sky {
  private constructor(
    private readonly kernel: Kernel,
    private readonly uniform: Uniform,
  ) {}

  static async create(memory: Allocations, samples: SampleCount): Promise<Sky> {
    const kernel = await createKernel(
      memory.device,
      shader,
      samples === 1 ? 'addSky' : 'resolveWithSky',
    );
    return new Sky(kernel, memory.uniform('sky', shader.structs.Sky));
  }

  record(pass: GPUComputePassEncoder, frame: Frame, shared: Resources, hasGlass: boolean): void {
    const { buffer } = this.uniform.write(skyValues(frame, hasGlass));
    const multisampled = { samples: shared.drawn, sampleDepths: shared.drawnDepth };
    dispatchOver(pass, this.kernel, { ...shared, ...multisampled, sky: buffer }, frame);
  }
}
