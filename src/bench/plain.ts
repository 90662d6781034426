import shader from '../../wgsl/bench/plain.wgsl';
import type { Material } from '../assets/model.ts';
import type { Placement } from '../render/forest/placement.ts';
import { Allocations } from '../gpu/allocations.ts';
import {
  createRenderPipeline,
  usePipeline,
  type RenderPipeline,
  type RenderPipelineOptions,
  type Resources,
} from '../gpu/pipeline.ts';
import type { StructLayout, StructValues } from '../gpu/shader.ts';
import type { ResourceName } from '../gpu/wgsl-types.ts';
import type { Uniform } from '../gpu/struct.ts';
import { OPAQUE_DEPTH, type Frame } from '../render/world/frame.ts';
import { vertexBuffer } from './geometry.ts';
import { groundMesh } from './ground.ts';
import { INPUTS_LAYOUT, inputValues } from './inputs.ts';
import { MaterialPipelines } from './material-pipelines.ts';
import { createTargets, PICTURE_FORMAT, type BenchTargets, type Surface } from './targets.ts';

/** The targets, uniforms and ground of plain instancing, for the instanced renderer and the reference. */
export class PlainContext {
  readonly memory: Allocations;
  readonly picture: GPUTexture;
  readonly uniforms: Record<string, Uniform<StructValues>> = {};
  readonly resources: Resources;
  private readonly renderPass: BenchTargets['renderPass'];
  private readonly ground: { points: GPUBuffer; indices: GPUBuffer };

  private constructor(
    device: GPUDevice,
    surface: Surface,
    placement: Placement,
    readonly materials: MaterialPipelines,
    private readonly groundPipeline: RenderPipeline,
  ) {
    const memory = (this.memory = new Allocations(device));
    this.resources = { trees: memory.upload('trees', placement.trees) };
    for (const [name, { type }] of Object.entries(INPUTS_LAYOUT.fields)) {
      this.uniforms[name] = memory.uniform(name, type as StructLayout);
      this.resources[name as ResourceName] = this.uniforms[name].buffer;
    }
    const { points, indices } = groundMesh(surface.scene);
    this.ground = {
      points: memory.upload('ground points', points, GPUBufferUsage.VERTEX),
      indices: memory.upload('ground indices', indices, GPUBufferUsage.INDEX),
    };
    ({ picture: this.picture, renderPass: this.renderPass } = createTargets(device, surface));
  }

  /** Its textures go when the device does. */
  static async create(
    device: GPUDevice,
    surface: Surface,
    placement: Placement,
    describe: (material: Material | undefined) => RenderPipelineOptions,
  ): Promise<PlainContext> {
    const target: Partial<RenderPipelineOptions> = {
      targets: [{ format: PICTURE_FORMAT }],
      depthStencil: OPAQUE_DEPTH,
      multisample: { count: surface.samples },
    };
    const [materials, ground] = await Promise.all([
      MaterialPipelines.create(device, shader, placement.models, (material) => ({
        ...target,
        ...describe(material),
      })),
      createRenderPipeline(device, shader, {
        ...target,
        label: 'plain ground',
        vertex: 'drawPlainGround',
        fragment: 'shadeGround',
        buffers: [vertexBuffer(0, 'float32x2')],
      }),
    ]);
    return new PlainContext(device, surface, placement, materials, ground);
  }

  look(frame: Frame): void {
    for (const [name, values] of Object.entries(inputValues(frame))) {
      this.uniforms[name].write(values);
    }
  }

  /** Submits one pass of trees. A frame's first pass clears, and its last adds the ground. */
  submit(
    drawTrees: (pass: GPURenderPassEncoder) => void,
    { first = true, last = true } = {},
  ): void {
    const { device } = this.memory;
    const loadOp = first ? 'clear' : 'load';
    const encoder = device.createCommandEncoder({ label: 'plain instancing' });
    const { colorAttachments, depthStencilAttachment } = this.renderPass;
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ ...colorAttachments[0], loadOp }],
      depthStencilAttachment: {
        ...depthStencilAttachment,
        depthLoadOp: loadOp,
        depthStoreOp: last ? 'discard' : 'store',
      },
      label: 'render',
    });
    drawTrees(pass);
    if (last) {
      usePipeline(pass, this.groundPipeline, this.resources);
      pass.setVertexBuffer(0, this.ground.points);
      pass.setIndexBuffer(this.ground.indices, 'uint16');
      pass.drawIndexed(this.ground.indices.size / 2);
    }
    pass.end();
    device.queue.submit([encoder.finish()]);
  }
}
