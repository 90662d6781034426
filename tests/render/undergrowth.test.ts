import { expect, test, vi } from 'vitest';
import { differingPixels, PLAIN, STILL, treePixels, useStage } from '../support/stage.ts';

const stage = useStage();
const LAYER = { species: { name: 'broadleaf', height: 1 }, density: 0.3, range: 30, clumping: 0 };
const DOWN = { x: 0, height: 8, z: 0, heading: 0, pitch: -Math.PI / 2 };

/** A floor with no tree near it. */
function showFloor(layers, ...more) {
  const floor = { forest: { count: 1, species: ['bare'], layers }, bend: { mode: 'none' } };
  return stage.show(PLAIN, STILL, floor, ...more);
}

const away = (camera = {}) => ({ camera: { ...DOWN, x: 500, ...camera } });
const cover = async (request = away()) => treePixels(await stage.draw(request)).length;

test('a layer covers the ground by its density, out to its range, and is no tree', async () => {
  await showFloor([{ ...LAYER, density: 0.1 }]);
  const sparse = await cover();
  await showFloor([LAYER]);
  const picture = await stage.draw(away());
  expect(sparse).toBeGreaterThan(100);
  expect(treePixels(picture).length / sparse).toBeGreaterThan(2);
  expect(treePixels(picture).length / sparse).toBeLessThan(4);
  expect(picture.treesDrawn).toBe(0);
  const pixel = treePixels(picture)[50];
  expect(await stage.renderer.pick(((pixel % 160) + 0.5) / 160, pixel / 160 / 90)).toBeNull();
  expect(await cover(away({ height: 31 }))).toBe(0);
});

test('plants stay where they are as the camera moves, also 1,000 km out', async () => {
  await showFloor([
    { ...LAYER, species: { name: 'broadleaf', height: 0.5 }, range: 60, density: 0.1 },
  ]);
  // Through so narrow a lens, a step to the side only shifts the picture.
  const [fieldOfView, height, shift] = [0.3, 20, 40];
  const step = (shift * 2 * (height - 0.3) * Math.tan(fieldOfView / 2)) / 90;
  const seen = async (x) =>
    treePixels(await stage.draw({ fieldOfView, ...away({ x, z: -1e6, height }) }));
  const before = (await seen(1e6)).filter((pixel) => pixel % 160 >= shift);
  const after = new Set(await seen(1e6 + step));
  expect(before.length).toBeGreaterThan(20);
  expect(before.filter((pixel) => after.has(pixel - shift)).length).toBeGreaterThan(
    0.7 * before.length,
  );
});

test('trees and every layer are one draw, whose culling changes nothing', async () => {
  const layers = [LAYER, { ...LAYER, species: { name: 'conifer', height: 0.5 }, range: 15 }];
  const scene = {
    forest: { count: 300, layers },
    terrain: { height: 20, scale: 100 },
    sway: { weight: 1, amplitude: 0.2, gusts: 0.3, branches: 0.3 },
  };
  const request = { time: 2, camera: { ...DOWN, height: 1.7, heading: 1, pitch: -0.2 } };
  await stage.show(PLAIN, scene, { quality: { culling: 'off' } });
  const whole = await stage.draw(request);
  await stage.show(PLAIN, scene, { quality: { culling: 'frustum' } });
  const draws = vi.spyOn(GPURenderPassEncoder.prototype, 'drawIndexedIndirect');
  const culled = await stage.draw(request);
  expect(draws).toHaveBeenCalledTimes(1);
  draws.mockRestore();
  expect(culled.triangles).toBeLessThan(0.5 * whole.triangles);
  expect(differingPixels(culled, whole)).toBe(0);
});

test.each([
  ['tree', false],
  ['forest', true],
])('whether rings that span the %s light it: %s', async (span, isLit) => {
  await showFloor([LAYER]);
  const plain = await stage.draw(away());
  await showFloor([LAYER], { rings: { count: 8, thickness: 0.1, height: 2, spill: 0, span } });
  expect(differingPixels(await stage.draw(away()), plain, 2) > 0).toBe(isLit);
});

test('nothing grows on the trail', async () => {
  const onPath = async (trail) => {
    const path = { width: 20, winding: 0, trail };
    await showFloor([{ ...LAYER, density: 1 }], { path, ground: { pathColour: '#000000' } });
    const picture = await stage.draw(away({ x: 0, z: 500 }));
    return treePixels(picture).filter((pixel) => Math.abs((pixel % 160) - 80) < 10).length;
  };
  expect(await onPath(0)).toBeGreaterThan(100);
  expect(await onPath(4)).toBe(0);
});

test('a plant sways, unless its stiffness is 1', async () => {
  const moved = async (stiffness) => {
    const sway = { weight: 1, amplitude: 0.2, gusts: 0.3, branches: 0.3, leaves: 0.1 };
    const layer = { ...LAYER, species: { ...LAYER.species, stiffness } };
    await showFloor([layer], { sway, foliage: { sheen: 0 } });
    const [first, second] = [await stage.draw(away()), await stage.draw({ time: 1.3, ...away() })];
    return differingPixels(first, second);
  };
  expect(await moved(0.5)).toBeGreaterThan(200);
  expect(await moved(1)).toBe(0);
});
