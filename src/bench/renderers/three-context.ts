import { attribute, vec2 } from 'three/tsl';
import * as THREE from 'three/webgpu';
import type { Material } from '../../assets/model.ts';
import { StructData } from '../../gpu/struct.ts';
import { groundInView } from '../ground.ts';
import { INPUTS_LAYOUT, inputValues, skyColour } from '../inputs.ts';
import { shadingOf, SHADINGS, switchesOf } from '../materials.ts';
import type { Workload } from '../workload.ts';
import type { BenchRenderer } from './bench-renderer.ts';
import { threeTargetOptions, threeTextures } from './three-common.ts';
import { inputsNode, wgslMaterial, type Bindings } from './three-wgsl.ts';

/** A renderer with no page. `context` stands for its canvas's, if it draws there. */
export function headlessRenderer(
  device: GPUDevice,
  context?: object,
): Promise<THREE.WebGPURenderer> {
  // three.js asks for animation frames and a canvas even when it draws only into a render target.
  const idle = (): number => 0;
  globalThis.self ??= { requestAnimationFrame: idle, cancelAnimationFrame: idle } as never;
  const canvas = {
    width: 1,
    height: 1,
    style: {},
    addEventListener: idle,
    removeEventListener: idle,
  };
  const parameters = { device, canvas: canvas as never, context: context as never };
  // With an output type, it does not ask the browser for the canvas's format.
  const formats = { outputType: THREE.UnsignedByteType, reversedDepthBuffer: true };
  return new THREE.WebGPURenderer({ ...parameters, ...formats }).init();
}

/** What the WebGPU renderers of three.js share: the target, the ground, uniforms and materials. */
export class ThreeContext {
  readonly scene = new THREE.Scene();
  readonly inputs = new StructData(INPUTS_LAYOUT);
  /** What every shader has. */
  readonly bindings: Bindings = { inputs: inputsNode(this.inputs.bytes) };
  // The shaders take their matrix from the inputs, but `render` needs a camera.
  private readonly camera = new THREE.PerspectiveCamera();
  private readonly target: THREE.RenderTarget;

  private constructor(
    private readonly workload: Workload,
    readonly renderer: THREE.WebGPURenderer,
  ) {
    const { scene, width, height } = workload;
    this.target = new THREE.RenderTarget(width, height, threeTargetOptions(workload));
    renderer.setRenderTarget(this.target);
    renderer.setClearColor(new THREE.Color(...skyColour(scene)));
    this.scene.matrixWorldAutoUpdate = false;

    const { points, indices } = groundInView(workload);
    const geometry = new THREE.BufferGeometry()
      .setAttribute('point', new THREE.BufferAttribute(points, 2))
      .setIndex(new THREE.BufferAttribute(indices, 1));
    const shading = { ...SHADINGS.vertexColours, vertex: 'litGround' };
    const material = wgslMaterial(shading, this.bindings, () => [attribute('point')]);
    // After the trees, so that what they hide is not shaded.
    this.add(new THREE.Mesh(geometry, material), Number.MAX_SAFE_INTEGER);
  }

  static async create(device: GPUDevice, workload: Workload): Promise<ThreeContext> {
    return new ThreeContext(workload, await headlessRenderer(device));
  }

  /** The bend moves every vertex, so three.js's own bounds mean nothing. */
  add(mesh: THREE.Mesh, renderOrder = 0): void {
    mesh.frustumCulled = false;
    mesh.geometry.boundingSphere = new THREE.Sphere();
    mesh.renderOrder = renderOrder;
    this.scene.add(mesh);
  }

  /** For triangles with `material`, whose `PosedVertex` the WGSL function `source` gives. */
  async treeMaterial(
    material: Material | undefined,
    source: string,
    parameters: THREE.Node[],
  ): Promise<THREE.NodeMaterial> {
    const constants = switchesOf(material, this.workload.samples);
    const textures = material && { materialSampler: await threeTextures(material) };
    const uv = material ? attribute('texturePlace', 'vec2') : vec2();
    return wgslMaterial(
      { ...shadingOf(material), helpers: [source] },
      { ...this.bindings, constants, textures },
      (call) => [call(source, parameters), uv],
    );
  }

  look(time: number, detail?: number): void {
    this.inputs.set(inputValues(this.workload.frameAt(time), detail));
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
  }

  get common(): Pick<BenchRenderer, 'capture' | 'destroy'> {
    const { renderer, target } = this;
    const backend = renderer.backend as unknown as { get(of: object): { texture: GPUTexture } };
    return {
      capture: () => backend.get(target.texture).texture,
      destroy: () => renderer.dispose(),
    };
  }
}
