// A workload in plain arrays, for a user's renderer and for the export.
import declarations from '../../wgsl/bench/assets.wgsl?declarations';
import type { Lod, Material, TreeModel } from '../assets/model.ts';
import { StructData } from '../gpu/struct.ts';
import { placedTree, type Placement } from '../render/forest/placement.ts';
import { embed, inputsAt } from './embed.ts';
import { joinWords, treesByModel, uvsOf } from './geometry.ts';
import { groundInView } from './ground.ts';
import { INPUTS_LAYOUT, inputValues, skyColour } from './inputs.ts';
import { primitivesOf } from './materials.ts';
import { createTargets, type BenchTargets } from './targets.ts';
import type { Workload } from './workload.ts';

type Floats = Float32Array<ArrayBuffer>;
type Vector = [x: number, y: number, z: number];

export interface BenchLod {
  /** 13 floats each: position, normal, linear colour, ambient occlusion, leafness (0 or 1) and UV. */
  vertices: Floats;
  /** Triangles, to be drawn on both sides. */
  indices: Uint32Array<ArrayBuffer>;
  /** The stretches of `indices`. One with no material has only its vertices' colours. */
  primitives: { firstIndex: number; indexCount: number; material?: Material }[];
}

export interface BenchModel {
  /** In metres, at a scale of 1. */
  height: number;
  radius: number;
  /** Coarsest first. LOD `i` has at most 8 · 2^i triangles. */
  lods: BenchLod[];
  /** Its trees, 5 floats each: x and z, the turn about +Y in turns, scale, and tint from 0 to 1. */
  instances: Floats;
}

export interface BenchCamera {
  /** In the flat world, as the trees are. */
  position: Vector;
  forward: Vector;
  up: Vector;
  /** In radians. */
  verticalFov: number;
  /** From the bent world, whose origin is the ground under the camera. Depth is reversed. */
  clipFromWorld: Float32Array;
}

export interface BenchAssets {
  models: BenchModel[];
  /** What the camera sees of the ground, as triangles round it. Each vertex is x and z from there. */
  ground: Pick<BenchLod, 'vertices' | 'indices'>;
  /** For `MeshVertex`, `TreeInstance` and the ground's vertices. */
  layouts: Record<'mesh' | 'instances' | 'ground', GPUVertexBufferLayout>;
  /** Linear. */
  skyColour: Vector;
  /** The bend, sway and light of the reference: `shadeTreeVertex` and `shadeGroundVertex`. */
  wgsl: string;
  /** The contents of the uniform buffer that `wgsl` declares at group 0, binding 0. */
  uniformsAt(time: number): ArrayBuffer;
  cameraAt(time: number): BenchCamera;
  /** Colour and depth targets like those of the rivals. */
  createTargets(device: GPUDevice): BenchTargets;
}

/** The floats of each attribute, in the order of their locations in wgsl/bench/assets.wgsl. */
const VERTEX_ATTRIBUTES = [3, 3, 3, 1, 1, 2];
const INSTANCE_ATTRIBUTES = [2, 1, 1, 1];

function layoutOf(
  widths: number[],
  firstLocation = 0,
  stepMode: GPUVertexStepMode = 'vertex',
): GPUVertexBufferLayout {
  let arrayStride = 0;
  const attributes = widths.map((width, i) => {
    const format = (width === 1 ? 'float32' : `float32x${width}`) as GPUVertexFormat;
    const offset = arrayStride;
    arrayStride += 4 * width;
    return { shaderLocation: firstLocation + i, offset, format };
  });
  return { arrayStride, stepMode, attributes };
}

function interleave(lod: Lod): Floats {
  const { positions, normals, colours, ambientOcclusion, leafness } = lod.vertices;
  const sources = [
    positions,
    normals,
    colours,
    ambientOcclusion,
    leafness.map(Math.round),
    uvsOf(lod),
  ];
  const floats = new Float32Array(sources.reduce((sum, { length }) => sum + length, 0));
  for (let vertex = 0, at = 0; at < floats.length; vertex++) {
    VERTEX_ATTRIBUTES.forEach((width, i) => {
      for (let part = 0; part < width; part++) floats[at++] = sources[i][vertex * width + part];
    });
  }
  return floats;
}

function lodOf(model: TreeModel, lod: Lod): BenchLod {
  const parts = primitivesOf(model, lod);
  let firstIndex = 0;
  const primitives = parts.map(({ material, indices }) => {
    const primitive = { firstIndex, indexCount: indices.length, material };
    firstIndex += indices.length;
    return primitive;
  });
  return { vertices: interleave(lod), indices: joinWords(parts.map((p) => p.indices)), primitives };
}

function modelsOf(placement: Placement): BenchModel[] {
  return treesByModel(placement).map((ids, index) => {
    const model = placement.models[index];
    const instances = new Float32Array(5 * ids.length);
    ids.forEach((id, i) => {
      const { x, z, turn, scale, tint } = placedTree(placement, id);
      instances.set([x, z, turn, scale, tint], 5 * i);
    });
    const lods = model.lods.map((lod) => lodOf(model, lod));
    return { height: model.height, radius: model.radius, lods, instances };
  });
}

function shaderLibrary(): string {
  const roots = ['Inputs', 'shadeTreeVertex', 'shadeGroundVertex'];
  const parts = embed(declarations, roots, inputsAt('inputs')).values();
  return [...parts, '@group(0) @binding(0) var<uniform> inputs: Inputs;\n'].join('\n');
}

export async function assetsOf(workload: Workload): Promise<BenchAssets> {
  const placement = await workload.placement();
  const { points, indices } = groundInView(workload);
  const uniforms = new StructData(INPUTS_LAYOUT).set({ forest: { side: placement.layout.side } });
  return {
    models: modelsOf(placement),
    ground: { vertices: points, indices: Uint32Array.from(indices) },
    layouts: {
      mesh: layoutOf(VERTEX_ATTRIBUTES),
      instances: layoutOf(INSTANCE_ATTRIBUTES, VERTEX_ATTRIBUTES.length, 'instance'),
      ground: layoutOf([2]),
    },
    skyColour: skyColour(workload.scene),
    wgsl: shaderLibrary(),
    uniformsAt: (time) => uniforms.set(inputValues(workload.frameAt(time))).bytes.slice(0),
    createTargets: (device) => createTargets(device, workload),
    cameraAt(time) {
      const { camera, lens } = workload.frameAt(time);
      const { forward, up, clipFromWorld, tangents } = lens;
      const position: Vector = [camera.x, camera.height, camera.z];
      return { position, forward, up, verticalFov: 2 * Math.atan(tangents[1]), clipFromWorld };
    },
  };
}
