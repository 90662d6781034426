import type { Shader } from './shader.ts';

/** Resources by their WGSL names. A pipeline takes the ones it uses and ignores the rest. */
export type Resources = Record<string, GPUBindingResource | undefined>;

/** Values for the shader's `override` declarations. */
export type Overrides = Record<string, number>;

/** A pipeline whose resources are bound by name. */
export interface Program<Pipeline> {
  pipeline: Pipeline;
  bind(resources: Resources): GPUBindGroup;
}

export type Kernel = Program<GPUComputePipeline>;
export type Drawing = Program<GPURenderPipeline>;

export interface DrawingOptions extends Pick<
  GPURenderPipelineDescriptor,
  'primitive' | 'depthStencil' | 'multisample'
> {
  label: string;
  /** The vertex entry point. */
  vertex: string;
  /** The fragment entry point; none for a depth-only pipeline. */
  fragment?: string;
  targets?: GPUColorTargetState[];
  buffers?: GPUVertexBufferLayout[];
  overrides?: Overrides;
}

function program<Pipeline extends GPUComputePipeline | GPURenderPipeline>(
  device: GPUDevice,
  pipeline: Pipeline,
  bindings: Record<string, number>,
): Program<Pipeline> {
  const { label } = pipeline;
  const bind = (resources: Resources): GPUBindGroup => {
    const entries = Object.entries(bindings).map(([name, binding]) => {
      const resource = resources[name];
      if (!resource) throw new Error(`The pipeline "${label}" needs the resource "${name}".`);
      return { binding, resource };
    });
    return device.createBindGroup({ label, layout: pipeline.getBindGroupLayout(0), entries });
  };
  return { pipeline, bind };
}

function createModule(device: GPUDevice, { label, code }: Shader): GPUShaderModule {
  return device.createShaderModule({ label, code });
}

export async function createKernel(
  device: GPUDevice,
  shader: Shader,
  entryPoint: string,
  overrides: Overrides = {},
): Promise<Kernel> {
  const pipeline = await device.createComputePipelineAsync({
    label: `${shader.label} ${entryPoint}`,
    layout: 'auto',
    compute: { module: createModule(device, shader), entryPoint, constants: overrides },
  });
  return program(device, pipeline, shader.bindings[entryPoint]);
}

export async function createDrawing(
  device: GPUDevice,
  shader: Shader,
  { vertex, fragment, targets = [], buffers = [], overrides = {}, ...state }: DrawingOptions,
): Promise<Drawing> {
  const stage = { module: createModule(device, shader), constants: overrides };
  const pipeline = await device.createRenderPipelineAsync({
    ...state,
    layout: 'auto',
    vertex: { ...stage, entryPoint: vertex, buffers },
    ...(fragment && { fragment: { ...stage, entryPoint: fragment, targets } }),
  });
  return program(device, pipeline, {
    ...shader.bindings[vertex],
    ...(fragment && shader.bindings[fragment]),
  });
}

export function dispatch(
  pass: GPUComputePassEncoder,
  kernel: Kernel,
  bindGroup: GPUBindGroup,
  workgroupsX: number,
  workgroupsY = 1,
): void {
  pass.setPipeline(kernel.pipeline);
  pass.setBindGroup(0, bindGroup);
  pass.dispatchWorkgroups(workgroupsX, workgroupsY);
}
