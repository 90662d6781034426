import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import * as THREE from 'three';
import fragmentCode from '../../../wgsl/bench/fragment.glsl?raw';
import lightCode from '../../../wgsl/bench/light.glsl?raw';
import vertexCode from '../../../wgsl/bench/vertex.glsl?raw';
import { placedTree } from '../../render/forest/placement.ts';
import type { Picture } from '../../gpu/buffers.ts';
import type { Lod, Material, TreeModel } from '../../assets/model.ts';
import {
  matrixWithTraits,
  packVertices,
  POSITION_RANGE,
  treeMatrix,
  treesByModel,
  VERTEX_WORDS,
} from '../geometry.ts';
import { groundInView } from '../ground.ts';
import { cameraInForest, inputValues, skyColour, swayTurns } from '../inputs.ts';
import { materialsOf, switchesOf } from '../materials.ts';
import { culledFromView, displacement, farthestSeen, lodStart } from '../visibility.ts';
import type { Counts, CreateRenderer } from './bench-renderer.ts';
import { groupedGeometry, threeTargetOptions, threeTextures } from './three-common.ts';

// Far enough out for 24 bits of depth, where it cannot be reversed; no trunk comes this near the path.
const NEAR_PLANE = 0.3;
const FAR_PLANE = 1e6;

function geometryOf(model: TreeModel, lod: Lod, bounds: THREE.Box3): THREE.BufferGeometry {
  const geometry = groupedGeometry(model, lod, materialsOf([model]));
  geometry.setAttribute('words', new THREE.BufferAttribute(packVertices(lod), VERTEX_WORDS));
  geometry.boundingBox = bounds;
  geometry.boundingSphere = bounds.getBoundingSphere(new THREE.Sphere());
  return geometry;
}

async function finish(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
    await new Promise((resolve) => setTimeout(resolve));
  }
  gl.deleteSync(fence);
  if (gl.isContextLost()) throw new Error('The WebGL context was lost.');
}

function capture(renderer: THREE.WebGLRenderer, target: THREE.WebGLRenderTarget): Picture {
  const { width, height } = target;
  const upward = new Uint8Array(4 * width * height);
  renderer.readRenderTargetPixels(target, 0, 0, width, height, upward);
  const data = new Uint8ClampedArray(upward.length);
  for (let row = 0; row < height; row++) {
    data.set(
      upward.subarray(4 * width * row, 4 * width * (row + 1)),
      4 * width * (height - 1 - row),
    );
  }
  return { width, height, data };
}

/** An `InstancedMesh2` for each model, which culls and picks LODs on the CPU with its BVH. */
export const create: CreateRenderer = async (_, workload, powerPreference) => {
  const placement = await workload.placement();
  const { width, height } = workload;
  const renderer = new THREE.WebGLRenderer({ powerPreference, reversedDepthBuffer: true });
  renderer.debug.onShaderError = (gl, _program, shader) => {
    throw new Error(gl.getShaderInfoLog(shader) ?? 'Its shader did not compile.');
  };
  const target = new THREE.WebGLRenderTarget(width, height, threeTargetOptions(workload));
  renderer.setRenderTarget(target);
  renderer.setClearColor(new THREE.Color(...skyColour(workload.scene)));
  // Meshes are drawn in the order in which they are added.
  renderer.sortObjects = false;

  const names = ['world', 'foliage', 'swayTurns', 'groundColour'];
  const uniforms = Object.fromEntries(names.map((name) => [name, new THREE.Uniform<unknown>(0)]));
  const createMaterial = (defines: Record<string, number | boolean>): THREE.ShaderMaterial =>
    new THREE.ShaderMaterial({
      vertexShader: lightCode + vertexCode,
      fragmentShader: lightCode + fragmentCode,
      defines,
      uniforms: { ...uniforms },
      side: THREE.DoubleSide,
    });
  const treeMaterial = async (material: Material | undefined): Promise<THREE.ShaderMaterial> => {
    const switches = switchesOf(material, workload.samples);
    const made = createMaterial({ POSITION_RANGE, TEXTURED: Boolean(material), ...switches });
    made.alphaToCoverage = switches.ALPHA_TO_COVERAGE;
    for (const [name, texture] of Object.entries(material ? await threeTextures(material) : {})) {
      made.uniforms[name] = new THREE.Uniform(texture);
    }
    return made;
  };
  const modelMaterials = await Promise.all(
    placement.models.map((model) => Promise.all(materialsOf([model]).map(treeMaterial))),
  );
  const fov = THREE.MathUtils.radToDeg(2 * Math.atan(workload.frameAt(0).lens.tangents[1]));
  const camera = new THREE.PerspectiveCamera(fov, width / height, NEAR_PLANE, FAR_PLANE);
  const scene = new THREE.Scene();
  scene.matrixWorldAutoUpdate = false;

  const horizon = farthestSeen(workload.scene, placement);
  const farthest = Math.min(horizon, placement.layout.side / Math.SQRT2);
  const matrix = new THREE.Matrix4();
  const instanceSets = treesByModel(placement).flatMap((ids, index) => {
    if (ids.length === 0) return [];
    const model = placement.models[index];
    // Its BVH knows nothing of the bend, and shrinks these bounds with each tree.
    const smallest = ids.reduce((least, id) => Math.min(least, placedTree(placement, id).scale), 1);
    const margin = displacement(workload.scene, model, farthest) / smallest;
    const bounds = new THREE.Box3()
      .expandByPoint(new THREE.Vector3(-model.radius, 0, -model.radius))
      .expandByPoint(new THREE.Vector3(model.radius, model.height, model.radius))
      .expandByScalar(margin);
    const [finest, ...coarser] = model.lods.map((lod) => geometryOf(model, lod, bounds)).reverse();
    const material = modelMaterials[index];
    const mesh = new InstancedMesh2(finest, material, { capacity: ids.length, renderer });
    mesh.addInstances(ids.length);
    ids.forEach((id, i) => mesh.setMatrixAt(i, matrix.fromArray(treeMatrix(placement, id))));
    coarser.forEach((geometry, i) => mesh.addLOD(geometry, material, i + 1));
    mesh.computeBVH();
    // The traits would upset the BVH, so they go in once it is built.
    mesh.autoUpdateBVH = false;
    ids.forEach((id, i) => mesh.setMatrixAt(i, matrix.fromArray(matrixWithTraits(placement, id))));
    mesh.frustumCulled = false;
    if (horizon === farthest) {
      const { position: eye } = camera;
      mesh.onFrustumEnter = (i) => {
        const { x, z } = mesh.getPositionAt(i);
        return (x - eye.x) ** 2 + (z - eye.z) ** 2 < horizon ** 2;
      };
    }
    scene.add(mesh);
    return [{ mesh, model }];
  });

  const { points, indices } = groundInView(workload);
  const groundGeometry = new THREE.BufferGeometry()
    .setAttribute('point', new THREE.BufferAttribute(points, 2))
    .setIndex(new THREE.BufferAttribute(indices, 1));
  const ground = new THREE.Mesh(groundGeometry, createMaterial({ GROUND: 1 }));
  ground.frustumCulled = false;
  scene.add(ground);

  const counts = (): Counts => ({
    treesDrawn: instanceSets
      .flatMap(({ mesh }) => mesh.LODinfo.render.count)
      .reduce((a, b) => a + b),
    triangles: renderer.info.render.triangles - indices.length / 3,
  });

  return {
    setDetail(detail) {
      const frame = { ...workload.frameAt(0), detail };
      for (const { mesh, model } of instanceSets) {
        const starts = model.lods.map((_, lod) => lodStart(frame, model, lod));
        mesh.updateAllLOD(starts.slice(0, -1).reverse());
      }
    },
    draw(time) {
      const frame = workload.frameAt(time);
      const [x, z] = cameraInForest(frame);
      camera.position.set(x, frame.camera.height, z);
      camera.rotation.set(frame.camera.pitch, -frame.camera.heading, 0, 'YXZ');
      const { world, foliage, bench } = inputValues(frame);
      const values = [world, foliage, swayTurns(frame), bench?.groundColour];
      names.forEach((name, i) => (uniforms[name].value = values[i]));
      renderer.render(scene, camera);
    },
    finished: () => finish(renderer.getContext() as WebGL2RenderingContext),
    capture: () => capture(renderer, target),
    counts,
    culled: () => culledFromView(workload, counts()),
    destroy() {
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
};
