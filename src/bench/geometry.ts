import plantShader from '../../wgsl/bench/plant.wgsl';
import { placedTree, TREE_BYTES, type Placement } from '../render/forest/placement.ts';
import type { Lod, TreeModel } from '../assets/model.ts';

export const { POSITION_RANGE } = plantShader.constants;
export const VERTEX_WORDS = 4;
export const VERTEX_BYTES = 4 * VERTEX_WORDS;
const FORMAT_BYTES = { uint32: 4, float32x2: 8, uint32x4: 16 };

/** A LOD's vertices, without morph targets, as `unpackVertex` in wgsl/bench/plant.wgsl reads them. */
export function packVertices({ vertices }: Lod): Uint32Array<ArrayBuffer> {
  const { positions, normals, colours, ambientOcclusion, leafness } = vertices;
  const words = new Uint32Array(leafness.length * VERTEX_WORDS);
  const shorts = new Int16Array(words.buffer);
  const signed = new Int8Array(words.buffer);
  const bytes = new Uint8ClampedArray(words.buffer);
  for (let vertex = 0; vertex < leafness.length; vertex++) {
    const at = vertex * VERTEX_BYTES;
    for (let axis = 0, from = 3 * vertex; axis < 3; axis++, from++) {
      shorts[at / 2 + axis] = Math.round((32767 * positions[from]) / POSITION_RANGE);
      signed[at + 8 + axis] = Math.round(127 * normals[from]);
      bytes[at + 12 + axis] = 255 * Math.sqrt(colours[from]);
    }
    shorts[at / 2 + 3] = leafness[vertex] > 0.5 ? 32767 : 0;
    bytes[at + 15] = 255 * ambientOcclusion[vertex];
  }
  return words;
}

/** Zeros for a LOD that has no textures. */
export function uvsOf({ texturing, vertices }: Lod): Float32Array<ArrayBuffer> {
  return texturing?.uvs ?? new Float32Array(2 * vertices.leafness.length);
}

/** The layout of a buffer that holds one attribute. */
export function vertexBuffer(
  shaderLocation: number,
  format: keyof typeof FORMAT_BYTES,
  stepMode: GPUVertexStepMode = 'vertex',
): GPUVertexBufferLayout {
  const attributes = [{ shaderLocation, offset: 0, format }];
  return { arrayStride: FORMAT_BYTES[format], stepMode, attributes };
}

/** The indices in the smallest type that holds them. */
export function compactIndices(indices: Uint32Array): Uint16Array | Uint32Array {
  return indices.every((index) => index < 0xffff) ? Uint16Array.from(indices) : indices;
}

/** The finest LOD with at most `triangles`, or else the coarsest. */
export function lodWithin({ lods }: TreeModel, triangles: number): Lod {
  return lods.findLast(({ indices }) => indices.length <= 3 * triangles) ?? lods[0];
}

export function joinWords(parts: ArrayLike<number>[]): Uint32Array<ArrayBuffer> {
  const joined = new Uint32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (joined.set(part, at), at + part.length), 0);
  return joined;
}

/** For each model, the ids of its trees. */
export function treesByModel(placement: Placement): number[][] {
  const lists = placement.models.map((): number[] => []);
  for (let id = 0; id < placement.count; id++) lists[placedTree(placement, id).model].push(id);
  return lists;
}

/** What `treeFromFloats` in wgsl/bench/plant.wgsl takes. */
export function treeFloats(
  { trees }: Placement,
  id: number,
): [x: number, z: number, traits: number] {
  const at = (id * TREE_BYTES) / 4;
  const [traits] = new Uint32Array(trees.buffer, 4 * (at + 3), 1);
  return [trees[at], trees[at + 2], traits & 0xffffff];
}

/** A tree's matrix, column by column, from the forest's corner. */
export function treeMatrix(placement: Placement, id: number): number[] {
  const { turn, scale } = placedTree(placement, id);
  const [x, z] = treeFloats(placement, id);
  const [cos, sin] = [scale * Math.cos(2 * Math.PI * turn), scale * Math.sin(2 * Math.PI * turn)];
  return [cos, 0, -sin, 0, 0, scale, 0, 0, sin, 0, cos, 0, x, 0, z, 1];
}

/** The same with the tree's traits in element 3, which an affine matrix does not need. */
export function matrixWithTraits(placement: Placement, id: number): number[] {
  const matrix = treeMatrix(placement, id);
  matrix[3] = treeFloats(placement, id)[2];
  return matrix;
}
