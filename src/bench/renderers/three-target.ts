import { DepthTexture, FloatType, SRGBColorSpace, type RenderTargetOptions } from 'three';
import type { Workload } from '../workload.ts';

/** Bytes that are encoded as they are written, so that no output pass runs, over reversed float depth. */
export function threeTargetOptions({ width, height, samples }: Workload): RenderTargetOptions {
  return {
    colorSpace: SRGBColorSpace,
    samples: samples > 1 ? samples : 0,
    depthTexture: new DepthTexture(width, height, FloatType),
    resolveDepthBuffer: false,
  };
}
