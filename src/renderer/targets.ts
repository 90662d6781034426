import type { Allocations } from '../gpu/allocations.ts';
import { COLOUR_FORMAT, DEPTH_FORMAT, type Frame } from '../world/frame.ts';
import { depthAttachment } from '../world/view.ts';

export interface Targets {
  /** The pass in which the camera's view is drawn. */
  pass: GPURenderPassDescriptor;
  /** Its light, with alpha for how much of each pixel was covered. */
  drawn: GPUTextureView;
  /** The same in front of the sky. */
  composed: GPUTextureView;
}

export function makeTargets(memory: Allocations, { width, height, samples }: Frame): Targets {
  const { RENDER_ATTACHMENT, TEXTURE_BINDING, STORAGE_BINDING } = GPUTextureUsage;
  const colour = { width, height, format: COLOUR_FORMAT } as const;
  const sampled = { width, height, usage: RENDER_ATTACHMENT, sampleCount: samples };
  const drawn = memory.view('drawn', { ...colour, usage: RENDER_ATTACHMENT | TEXTURE_BINDING });
  const attachment: GPURenderPassColorAttachment =
    samples === 1
      ? { view: drawn, loadOp: 'clear', storeOp: 'store' }
      : {
          view: memory.view('samples', { ...colour, ...sampled }),
          resolveTarget: drawn,
          loadOp: 'clear',
          storeOp: 'discard',
        };
  const depth = memory.view('depth', { ...sampled, format: DEPTH_FORMAT });
  return {
    pass: {
      label: 'camera',
      colorAttachments: [attachment],
      depthStencilAttachment: depthAttachment(depth, 'discard'),
    },
    drawn,
    composed: memory.view('composed', { ...colour, usage: STORAGE_BINDING | TEXTURE_BINDING }),
  };
}

export interface ShadowTarget {
  pass: GPURenderPassDescriptor;
  shadowMap: GPUTextureView;
}

export function makeShadowTarget(memory: Allocations, size: number): ShadowTarget {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
  const shadowMap = memory.view('shadow map', {
    width: size,
    height: size,
    format: DEPTH_FORMAT,
    usage,
  });
  return {
    pass: {
      label: 'sun',
      colorAttachments: [],
      depthStencilAttachment: depthAttachment(shadowMap, 'store'),
    },
    shadowMap,
  };
}
