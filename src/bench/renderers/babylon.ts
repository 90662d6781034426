import * as lite from '@babylonjs/lite';
import type { Lod, Material } from '../../assets/model.ts';
import type { PlacedTree } from '../../render/forest/placement.ts';
import { StructData } from '../../gpu/struct.ts';
import { NEAR_PLANE } from '../../render/world/camera.ts';
import {
  compactIndices,
  matrixWithTraits,
  packVertices,
  uvsOf,
  VERTEX_BYTES,
  VERTEX_WORDS,
} from '../geometry.ts';
import { groundInView } from '../ground.ts';
import { cameraInForest, INPUTS_LAYOUT, inputValues, skyColour } from '../inputs.ts';
import { indicesWith, materialsOf, uploadMaterial } from '../materials.ts';
import { PICTURE_FORMAT } from '../targets.ts';
import { culledFromView, displacement, estimateInFrustum } from '../visibility.ts';
import type { Workload } from '../workload.ts';
import { planBands, type Band } from './babylon-bands.ts';
import { groundMaterial, INPUT_MATRICES, treeMaterial } from './babylon-materials.ts';
import type { Counts, CreateRenderer } from './bench-renderer.ts';

const FAR_PLANE = 1e6;
// A pair of LODs needs two meshes, though one may have no triangle of a material.
const NO_TRIANGLE = new Uint32Array(3);

/** Packed vertices, each followed by its UV. */
function withUvs(lod: Lod): Uint32Array {
  const [words, uvs] = [packVertices(lod), uvsOf(lod)];
  const joined = new Uint32Array(words.length + uvs.length);
  const floats = new Float32Array(joined.buffer);
  for (let vertex = 0, at = 0; at < joined.length; vertex++, at += VERTEX_WORDS + 2) {
    joined.set(words.subarray(vertex * VERTEX_WORDS, (vertex + 1) * VERTEX_WORDS), at);
    floats.set(uvs.subarray(2 * vertex, 2 * vertex + 2), at + VERTEX_WORDS);
  }
  return joined;
}

/** An engine on the given device, whose canvas is a texture: nothing is presented, so vsync caps nothing. */
function createEngine(
  device: GPUDevice,
  { samples }: Workload,
  texture: GPUTexture,
): Promise<lite.EngineContext> {
  const context = { configure() {}, unconfigure() {}, getCurrentTexture: () => texture };
  const canvas = { width: texture.width, height: texture.height, getContext: () => context };
  const options = { device: { _device: device }, format: PICTURE_FORMAT, msaaSamples: samples };
  return lite.createEngine(canvas as never, options as never);
}

/** Babylon Lite's thin instances, with its own culling and choice of LOD on the GPU. */
export const create: CreateRenderer = async (device, workload) => {
  const placement = await workload.placement();
  const picture = device.createTexture({
    label: 'picture',
    size: [workload.width, workload.height],
    format: PICTURE_FORMAT,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const engine = await createEngine(device, workload, picture);
  const treeMaterials = materialsOf(placement.models);
  const textures = await Promise.all(
    treeMaterials.map(async (material) => material && uploadMaterial(device, material)),
  );
  const inputs = new StructData(INPUTS_LAYOUT);
  const padded = new Float32Array(16 * INPUT_MATRICES.length);
  const buffers: lite.StorageBuffer[] = [];
  let built:
    | {
        scene: lite.SceneContext;
        camera: lite.FreeCamera;
        materials: lite.ShaderMaterial[];
        bandOf(tree: PlacedTree): Band | undefined;
      }
    | undefined;
  let frame = workload.frameAt(0);

  const createMesh = (
    data: ArrayBufferView,
    arrayStride: number,
    options: Pick<
      lite.MeshFromStorageOptions,
      'indices' | 'attributeOffsets' | 'boundMin' | 'boundMax'
    >,
  ): lite.Mesh => {
    const storage = lite.createStorageBuffer(engine, data, { vertex: true });
    buffers.push(storage);
    const vertexCount = data.byteLength / arrayStride;
    return lite.createMeshFromStorageBuffer(engine, 'mesh', {
      ...options,
      storage,
      vertexCount,
      arrayStride,
    });
  };

  const meshesOf = (band: Band, material: Material | undefined): lite.Mesh[] => {
    const { model, ids, near, far, distance, reach } = band;
    const lods = [...new Set([near, far])].map((index) => model.lods[index]);
    const lists = lods.map((lod) => indicesWith(model, lod, material));
    if (lists.every(({ length }) => length === 0)) return [];
    const matrices = new Float32Array(16 * ids.length);
    ids.forEach((id, i) => matrices.set(matrixWithTraits(placement, id), 16 * i));
    // Its sphere goes round this box, and a round crown leaves the corners empty.
    const side = model.radius / Math.SQRT2;
    const meshes = lods.map((lod, i) => {
      const vertices = material ? withUvs(lod) : packVertices(lod);
      const mesh = createMesh(vertices, vertices.byteLength / lod.vertices.leafness.length, {
        indices: compactIndices(lists[i].length > 0 ? lists[i] : NO_TRIANGLE),
        attributeOffsets: material && { uv: VERTEX_BYTES },
        boundMin: [-side, 0, -side],
        boundMax: [side, model.height, side],
      });
      lite.setThinInstances(mesh, matrices, i === 0 ? ids.length : 1);
      return mesh;
    });
    lite.enableThinInstanceGpuCulling(meshes[0]);
    // Its culling knows nothing of the bend.
    lite.setThinInstanceCullBoundsPad(meshes[0], displacement(workload.scene, model, reach));
    if (meshes[1]) lite.setThinInstanceLodPartner(meshes[0], meshes[1], { distance });
    return meshes;
  };

  const clear = (): void => {
    if (built) lite.disposeScene(built.scene);
    for (const buffer of buffers.splice(0)) lite.disposeStorageBuffer(buffer);
  };

  // Babylon's indirect arguments cannot be read back, so these follow its rule on the CPU.
  const counts = (): Counts => ({
    treesDrawn: estimateInFrustum(placement, frame, (tree) => (built?.bandOf(tree) ? 1 : 0)),
    triangles: estimateInFrustum(placement, frame, (tree, distance) => {
      const band = built?.bandOf(tree);
      const lod = band?.model.lods[distance < band.distance ? band.near : band.far];
      return (lod?.indices.length ?? 0) / 3;
    }),
  });

  return {
    async setDetail(detail) {
      clear();
      const { bands, bandOf } = planBands(placement, workload.scene, { ...frame, detail });
      const scene = lite.createSceneContext(engine);
      const [r, g, b] = skyColour(workload.scene);
      scene.clearColor = { r, g, b, a: 1 };
      const camera = lite.createFreeCamera({ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 1 });
      const fov = 2 * Math.atan(frame.lens.tangents[1]);
      scene.camera = Object.assign(camera, { fov, nearPlane: NEAR_PLANE, farPlane: FAR_PLANE });

      const materials = [
        ...treeMaterials.map((each, i) => treeMaterial(each, textures[i], workload.samples)),
        groundMaterial(),
      ];
      const { points, indices } = groundInView(workload);
      const meshes = [
        ...treeMaterials.map((each) => bands.flatMap((band) => meshesOf(band, each))),
        [createMesh(points, 8, { indices })],
      ].flatMap((list, i) => list.map((mesh) => Object.assign(mesh, { material: materials[i] })));
      meshes.forEach((mesh, renderOrder) =>
        lite.addToScene(scene, Object.assign(mesh, { renderOrder })),
      );
      built = { scene, camera, materials, bandOf };
      await lite.registerScene(scene);
    },
    draw(time) {
      if (!built) return;
      frame = workload.frameAt(time);
      // Babylon's camera only culls. It is left-handed, but a frustum is its own mirror image.
      const [x, z] = cameraInForest(frame);
      const [dx, dy, dz] = frame.lens.forward;
      built.camera.position.set(x, frame.camera.height, z);
      built.camera.target.set(x + dx, frame.camera.height + dy, z + dz);
      padded.set(new Float32Array(inputs.set(inputValues(frame)).bytes));
      for (const material of built.materials) {
        INPUT_MATRICES.forEach((name, i) =>
          lite.setShaderMatrix(material, name, padded.subarray(16 * i, 16 * i + 16)),
        );
      }
      lite.renderFrame(engine, 0);
    },
    capture: () => picture,
    counts,
    culled: () => culledFromView(workload, counts()),
    destroy: clear,
  };
};
