import groundShader from '../../wgsl/world/ground.wgsl';
import type { Scene } from '../scene/schema.ts';
import { QUAD_INDICES } from '../assets/meshlets/quads.ts';
import { sectorsInView } from '../render/world/sectors.ts';
import { horizonArc } from './visibility.ts';
import type { Workload } from './workload.ts';

const { COLUMNS, ROWS } = groundShader.constants;
const ALL_COLUMNS = new Set(Array<number>(COLUMNS).keys());
// Between two of them, the camera turns by less than the margin of `sectorsInView`.
const PATH_SAMPLES = 200;

export interface GroundMesh {
  /** x and z from the camera, before bending. */
  points: Float32Array<ArrayBuffer>;
  indices: Uint16Array<ArrayBuffer>;
}

/** Rings around the camera out past the horizon, as fine as the engine's, with triangles in `columns`. */
export function groundMesh({ bend, camera }: Scene, columns = ALL_COLUMNS): GroundMesh {
  const reach = 1.1 * horizonArc(bend.radius, camera.height + 0.002 * bend.radius);
  const points = new Float32Array(2 * COLUMNS * (ROWS + 1));
  const indices: number[] = [];
  for (let i = 0; i < COLUMNS * (ROWS + 1); i++) {
    const row = Math.floor(i / COLUMNS);
    const [distance, angle] = [reach * (row / ROWS) ** 2, (2 * Math.PI * i) / COLUMNS];
    points.set([distance * Math.sin(angle), distance * Math.cos(angle)], 2 * i);
    const next = row * COLUMNS + ((i + 1) % COLUMNS);
    const corners = [i, next, i + COLUMNS, next + COLUMNS];
    if (row < ROWS && columns.has(i % COLUMNS))
      indices.push(...QUAD_INDICES.map((corner) => corners[corner]));
  }
  return { points, indices: Uint16Array.from(indices) };
}

/** The ground that the camera sees somewhere on its path, since the engine draws none behind it either. */
export function groundInView(workload: Workload): GroundMesh {
  const seen = workload.framesAlongPath(PATH_SAMPLES).flatMap(({ lens }) => {
    const [first, count] = sectorsInView(lens.clipFromWorld, COLUMNS);
    return Array.from({ length: count }, (_, i) => (first + i) % COLUMNS);
  });
  return groundMesh(workload.scene, new Set(seen));
}
