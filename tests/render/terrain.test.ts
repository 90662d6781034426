import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Allocations } from '../../src/gpu/allocations.ts';
import { placedTree, placeTrees, STORED_RELIEF } from '../../src/render/forest/placement.ts';
import { TERRAIN_LAYOUT, terrainValues } from '../../src/render/terrain/terrain-pass.ts';
import { Terrain } from '../../src/render/terrain/terrain.ts';
import { steps } from '../audio/support.ts';
import { evaluateWgsl, testDevice } from '../support/gpu.ts';
import { differingPixels, PLAIN, sceneOf, STILL, treePixels, useStage } from '../support/stage.ts';

const stage = useStage();
const HILLS = {
  forest: { count: 6000, spacing: 8.5, repeat: true, range: 700, species: ['conifer'] },
  terrain: { height: 60, scale: 200, water: 0.15, treeline: 0.7, start: 0 },
  bend: { mode: 'none' },
};
const ORIGIN = { x: 0, height: 2, z: 0 };
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

async function plant(...changes) {
  const settings = sceneOf(PLAIN, HILLS, ...changes);
  const model = { height: 12, radius: 3, trunkRadius: 0.3, lods: [] };
  const species = [0, 1].map(() => ({ share: 1, variants: [model] }));
  const placement = await placeTrees(settings, species);
  const trees = steps(placement.count).map((id) => placedTree(placement, id));
  return { settings, placement, trees, terrain: new Terrain(settings, ORIGIN) };
}

test('the shaders read the heights that the cameras do, also 1,000 km out', async () => {
  const settings = sceneOf(PLAIN, HILLS);
  const camera = { x: 1e6 + 0.3, height: 2, z: -1e6 };
  const terrain = new Terrain(settings, camera);
  const memory = new Allocations(await testDevice());
  const values = terrainValues({ terrain, camera, settings });
  const points = steps(200).map((i) => [3.7 * i * Math.sin(i), 3.7 * i * Math.cos(i)]);
  const read = await evaluateWgsl(
    ['lib/terrain.wgsl'],
    'return vec4f(surfaceHeight(landAt(vec2f(arg(0), arg(1)))));',
    points,
    {
      terrain: memory.uniform('terrain', TERRAIN_LAYOUT).write(values).buffer,
      heightmap: memory.uploadMap('heightmap', 'rgba8unorm', terrain.heightmap),
    },
  );
  memory.destroy();
  const heights = points.map(([x, z]) => terrain.surfaceAt(camera.x + x, camera.z + z));
  heights.forEach((height, i) => expect(read[i][0]).toBeCloseTo(height, 2));
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(30);
});

test('every tree is rooted in dry ground, and the path never enters a lake', () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({
        seed: fc.nat(),
        count: fc.integer({ min: 500, max: 4000 }),
        repeat: fc.boolean(),
      }),
      fc.record({ water: fc.constantFrom(0.05, 0.3), start: fc.constantFrom(0, 0.4, 0.8) }),
      async (forest, land) => {
        const { placement, trees, terrain } = await plant({ forest, terrain: land });
        const { heightmap } = terrain;
        expect(trees).toHaveLength(forest.count);
        const grounds = trees.map(({ x, z }) => heightmap.heightAt(x, z));
        const errors = trees.map(({ y }, i) => Math.abs(y / STORED_RELIEF - grounds[i]));
        expect(Math.max(...errors)).toBeLessThan(1e-4);
        expect(Math.min(...grounds)).toBeGreaterThan(heightmap.waterLevel);
        const path = steps(400, -3).map((z) => heightmap.heightAt(placement.path.x(z), z));
        expect(Math.min(...path)).toBeGreaterThan(heightmap.waterLevel);
      },
    ),
    { numRuns: 12 },
  ));

test('species are listed from the shore up, and trees thin out above the treeline', async () => {
  const { trees, terrain, placement } = await plant({ terrain: { treeline: 0.5 } });
  const heightOf = (model) => mean(trees.filter((tree) => tree.model === model).map(({ y }) => y));
  expect(heightOf(1)).toBeGreaterThan(1.3 * heightOf(0));
  const { side } = placement.layout;
  const land = steps(2500).map((i) =>
    terrain.heightmap.heightAt(((i % 50) * side) / 50, (i * side) / 2500),
  );
  const highLand = mean(land.map((height) => Number(height > 0.7)));
  expect(highLand).toBeGreaterThan(0.02);
  expect(mean(trees.map(({ y }) => Number(y / STORED_RELIEF > 0.7)))).toBeLessThan(0.2 * highLand);
});

describe('drawn', () => {
  const VALLEY = { terrain: { start: 0.42 } };
  const facing = (heading, height = 2, pitch = 0) => ({ ...ORIGIN, height, heading, pitch });

  test.each([
    { mode: 'none' },
    { mode: 'sphere', radius: 300 },
    { mode: 'cylinder', radius: -400 },
  ])('culling changes no picture of hills in a storm, under the bend $mode', async (bend) => {
    const sway = { weight: 1, amplitude: 0.1, branches: 0.5, leaves: 0.2, gusts: 0.3 };
    const draws = {};
    for (const culling of ['off', 'frustum', 'occlusion']) {
      await stage.show(PLAIN, HILLS, VALLEY, { bend, sway, quality: { culling } });
      draws[culling] = [
        await stage.draw({ time: 1, camera: facing(-1.2) }),
        await stage.draw({ time: 3, camera: facing(2, 50, -0.4) }),
      ];
    }
    draws.off.forEach((whole, i) => {
      expect(treePixels(whole).length).toBeGreaterThan(500);
      expect(differingPixels(draws.frustum[i], whole)).toBe(0);
      expect(differingPixels(draws.occlusion[i], whole)).toBeLessThan(15);
    });
  });

  test('a hill hides the trees behind it from culling too', async () => {
    // So sparse that no tree is an occluder.
    const sparse = { forest: { spacing: 30, range: 1500 }, terrain: { height: 100 } };
    const drawn = {};
    for (const culling of ['frustum', 'occlusion']) {
      await stage.show(PLAIN, HILLS, VALLEY, sparse, { quality: { culling } });
      drawn[culling] = await stage.draw({ size: [640, 360], camera: facing(0) });
    }
    expect(drawn.occlusion.treesDrawn).toBeLessThan(0.5 * drawn.frustum.treesDrawn);
    expect(differingPixels(drawn.occlusion, drawn.frustum)).toBeLessThan(0.001 * 640 * 360);
  });

  test('a tree is picked where the hill has lifted it', async () => {
    await stage.show(PLAIN, STILL, HILLS, { forest: { spacing: 30, repeat: false, count: 300 } });
    const { placement } = stage.renderer;
    for (const id of [20, 150, 260]) {
      const { x, z } = placedTree(placement, id);
      const camera = { x, height: 9, z: z + 8, heading: 0 };
      const rise = new Terrain(stage.scene, camera).surfaceAt(x, z) + 1 - camera.height;
      await stage.draw({ camera: { ...camera, pitch: Math.atan2(rise, 8) } });
      expect(await stage.renderer.pick(0.5, 0.5, 0.02)).toMatchObject({ tree: id });
    }
  });

  test('a lake mirrors the sky, and the glow of the trees beyond it', async () => {
    const dark = {
      sun: { intensity: 0 },
      foliage: { brightness: 0 },
      terrain: { waterColour: '#000000' },
    };
    const lowerHalf = async (channel, scene) => {
      await stage.show(PLAIN, HILLS, VALLEY, dark, scene);
      const { data } = await stage.draw({ camera: { ...facing(Math.PI / 2), x: 50 } });
      return mean([...data.subarray(0.55 * data.length)].filter((_, i) => i % 4 === channel));
    };
    const red = { rings: { count: 8, thickness: 0.1, glow: 2, spill: 0, colour: '#ff0000' } };
    const black = { sky: { zenith: '#000000', horizon: '#000000' } };
    expect(await lowerHalf(2, {})).toBeGreaterThan(80);
    expect(await lowerHalf(0, black)).toBeLessThan(1);
    expect(await lowerHalf(0, { ...black, ...red })).toBeGreaterThan(10);
  });

  test('seen edge on, a lake is as bright as the bank that it mirrors, right up to it', async () => {
    const grey = {
      forest: { growth: 0 },
      bend: { mode: 'none' },
      sun: { intensity: 0 },
      sky: { zenith: '#a0a0a0', horizon: '#a0a0a0', ambient: 1 },
      ground: { colour: '#ffffff' },
      terrain: { waterColour: '#000000' },
    };
    await stage.show(PLAIN, HILLS, VALLEY, grey);
    const camera = { ...facing(Math.PI / 2, 1), x: 50 };
    const { data } = await stage.draw({ camera, size: [160, 180] });
    const nearShore = [...data.subarray(4 * 160 * 85, 4 * 160 * 96)].filter((_, i) => i % 4 === 1);
    expect(mean(nearShore.map((green) => Number(green < 110)))).toBeLessThan(0.005);
  });

  test('mist is thicker in a valley than on a summit', async () => {
    const brightness = async (start) => {
      const sky = { mist: 0.02, mistHeight: 8 };
      await stage.show(PLAIN, HILLS, { forest: { growth: 0 }, terrain: { water: 0, start }, sky });
      const { data } = await stage.draw({ size: [9, 9], camera: facing(0, 10, -1.5) });
      return data[4 * 40 + 2];
    };
    expect(await brightness(0.42)).toBeGreaterThan(3 * (await brightness(0)) + 30);
  });
});
