import { expect, test } from 'vitest';
import { groundInView, groundMesh } from '../../src/bench/ground.ts';
import { Workload } from '../../src/bench/workload.ts';

function shareInView(scene) {
  const workload = new Workload(scene, 1000, { size: [1920, 1080], msaa: false, detail: 1 });
  return groundInView(workload).indices.length / groundMesh(workload.scene).indices.length;
}

test('a rival draws the ground ahead of a walker, and all of it under a camera that looks down', () => {
  // The picture spans a quarter of a turn, and the camera pans by a tenth.
  expect(shareInView('ground')).toBeGreaterThan(0.33);
  expect(shareInView('ground')).toBeLessThan(0.42);
  expect(shareInView('planet')).toBe(1);
});
