import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { AREA_PARTS, CELL_SIZE, cellKeyAt } from '../../src/render/forest/editable/cells.ts';
import { visitStored } from '../../src/render/forest/editable/nearby.ts';
import { TreeStore } from '../../src/render/forest/editable/store.ts';
import { scatter } from '../../src/index.ts';
import { testDevice } from '../support/gpu.ts';
import { differingPixels } from '../support/stage.ts';
import { cameraAt, draw, forestOf, hills, square } from './host.ts';

const newStore = (slots = 1e6) =>
  new TreeStore([{ height: 10, radius: 2, trunkRadius: 0.5 }], slots);
function add(store, positions) {
  // A scale byte of 128 is a scale of 1.
  const { ids, steps } = store.adding({ positions, traitsOf: () => 128 << 8 });
  steps.forEach((step) => step());
  return [...ids];
}
function treesIn(store) {
  const trees = [];
  visitStored(store, 0, 0, 1e6, (id, x, y, z) => trees.push({ id, x, y, z }));
  return trees;
}
const rootsIn = ({ slots }, { first, count }) =>
  Array.from({ length: count }, (_, i) => [
    ...slots.floats.subarray(4 * (first + i), 4 * (first + i) + 3),
  ]);

test('after any edits, each id is where it was put, in a cell that bounds it and overlaps no other', () => {
  const along = fc.oneof(
    fc.integer({ min: -70, max: 70 }),
    fc.constantFrom(0, 64, -64, 63.5, 8192, -8190, 400_000),
  );
  const points = fc.array(fc.tuple(along, fc.integer({ min: -900, max: 900 }), along), {
    maxLength: 40,
    size: 'max',
  });
  const edits = fc.array(fc.tuple(fc.constantFrom('add', 'move', 'remove'), points, fc.nat()), {
    maxLength: 25,
    size: 'max',
  });
  fc.assert(
    fc.property(edits, (list) => {
      const store = newStore();
      const expected = new Map();
      let idsGiven = 0;
      for (const [kind, places, pick] of list) {
        const known = [...expected.keys()];
        if (kind !== 'add' && known.length === 0) continue;
        const ids =
          kind === 'add'
            ? add(store, places.flat())
            : places.map((_, i) => known[(pick + i * i) % known.length]);
        if (kind === 'add') expect(ids).toEqual(ids.map(() => idsGiven++));
        else if (kind === 'move') store.change(ids, { positions: places.flat() });
        else store.remove(ids);
        ids.forEach((id, i) =>
          kind === 'remove' ? expected.delete(id) : expected.set(id, places[i]),
        );
      }
      expect(new Map(treesIn(store).map(({ id, x, y, z }) => [id, [x, y, z]]))).toEqual(expected);
      let end = 0;
      for (const cell of store.cells.list
        .filter(({ count }) => count > 0)
        .sort((a, b) => a.first - b.first)) {
        const belongs = ([x, y, z]) =>
          cellKeyAt(x, z) === cell.key && y >= cell.lowest && y <= cell.highest;
        expect(
          rootsIn(store, cell).every(belongs) && cell.first >= end && cell.count <= cell.room,
        ).toBe(true);
        expect(cell.area).toBe(AREA_PARTS * 40 * cell.count);
        end = cell.first + cell.room;
      }
      expect(end).toBeLessThanOrEqual(store.slots.capacity);
    }),
    { numRuns: 60 },
  );
});

test('any first few trees of a cell cover it, though they were given row by row', () => {
  const store = newStore();
  add(store, scatter({ bounds: square(32, 32, 32), spacing: 4 }).positions);
  const roots = rootsIn(store, store.cells.list[0]);
  const squaresHit = (count, side) =>
    new Set(
      roots
        .slice(0, count)
        .map(([x, , z]) => `${[x, z].map((at) => Math.floor((at / CELL_SIZE) * side))}`),
    ).size;
  expect([squaresHit(4, 2), squaresHit(16, 4), squaresHit(64, 8)]).toEqual([4, 16, 64]);
});

test('trees that stream through take no more room as time goes on', () => {
  const store = newStore();
  const strip = (i) =>
    add(
      store,
      scatter({ bounds: { minX: 0, maxX: 256, minZ: 64 * i, maxZ: 64 * (i + 1) } }).positions,
    );
  const strips = [0, 1, 2].map(strip);
  for (let i = 3; i < 200; i++) {
    store.remove(strips.shift());
    strips.push(strip(i));
  }
  expect(store.cells.list.length).toBe(12);
  expect(store.cells.end).toBeLessThan(4 * store.slots.ids.count);
});

test('space freed by trees of one spacing serves those of any other, whoever stays', () => {
  const store = newStore(14_000);
  const stayers = scatter({ bounds: square(300), spacing: 60, heightAt: hills }).positions;
  add(store, stayers);
  const before = treesIn(store);
  for (const spacing of [7, 2, 11, 3, 16, 5, 1.5, 9, 4, 7]) {
    const ids = add(store, scatter({ bounds: square(50 * spacing), spacing }).positions);
    expect(ids).toHaveLength(10_000);
    store.remove(ids);
  }
  expect(treesIn(store).sort((a, b) => a.id - b.id)).toEqual(before.sort((a, b) => a.id - b.id));
});

test('trees show where they are after their slots have been packed', async () => {
  const camera = cameraAt([0, 40, 90], [0, 0, 0]);
  const kept = { positions: [-20, 0, 0, 20, 0, 0, 0, 0, 30] };
  const forest = await forestOf(kept);
  const before = await draw(forest, camera);
  const bytes = [];
  for (const spacing of [1, 8, 2, 5, 3, 12, 1.5, 6]) {
    const ids = forest.add(scatter({ bounds: square(30 * spacing, 0, 2000), spacing }));
    await draw(forest, camera);
    forest.remove(ids);
    const after = await draw(forest, camera);
    expect(differingPixels(after, before)).toBe(0);
    bytes.push(after.gpuBytes);
  }
  // Without packing, each round would add 3,600 slots of 16 bytes.
  expect(bytes.at(-1) - bytes[1]).toBeLessThan(3 * 3600 * 16);
});

test('treesNear lists a repeating forest’s copies, up to a million trees', async () => {
  const forest = await forestOf(undefined, { forest: { count: 400, repeat: true } });
  const near = forest.treesNear([5000, 0, -9000], 500);
  expect(new Set(near.map(({ id }) => id)).size).toBe(400);
  expect(new Set(near.map(({ position }) => `${position}`)).size).toBe(near.length);
  expect(near.every(({ distance }, i) => distance <= (near[i + 1]?.distance ?? 500))).toBe(true);
  expect(() => forest.treesNear([0, 0, 0], 10_000)).toThrow(/Over 1000000 trees.*smaller radius/);
});

test('more trees than the GPU holds are refused with the number that fits, and the rest stay', () => {
  const store = newStore(1000);
  add(store, [1, 2, 3]);
  expect(() => add(store, scatter({ bounds: square(200) }).positions)).toThrow(
    /room for about [78]\d\d such trees/,
  );
  expect(treesIn(store)).toMatchObject([{ id: 0, x: 1, y: 2, z: 3 }]);
  expect(add(store, scatter({ bounds: square(70) }).positions)).toHaveLength(400);
});

test('an edited forest looks like one planted that way, and a small edit is a small upload', async () => {
  const { positions } = scatter({ bounds: square(150), heightAt: hills, spacing: 10 });
  const same = (count) => ({
    scales: Array(count).fill(1),
    rotations: Array(count).fill(1),
    tints: Array(count).fill(0.5),
  });
  const roots = Array.from({ length: positions.length / 3 }, (_, i) => [
    ...positions.subarray(3 * i, 3 * i + 3),
  ]);
  // With this much detail no trees merge, so their order in a cell does not show.
  const scene = { quality: { detail: 30 } };
  const camera = cameraAt([0, 250, 300], [0, 0, 0], { reversedDepth: true });
  const edited = await forestOf({ positions, ...same(roots.length) }, scene);
  const before = await draw(edited, camera);

  const moved = Array.from({ length: 12 }, (_, i) => 71 * i + 3);
  moved.forEach(
    (id, i) =>
      (roots[id] = i % 2 ? [roots[id][0] + 1, 90, roots[id][2]] : [-260 + 9 * i, 20, -100]),
  );
  edited.move(
    moved,
    moved.map((id) => roots[id]),
  );
  edited.remove(roots.splice(-10).map((_, i) => roots.length + i));
  roots.push([200, 100, 0]);
  edited.add({ positions: [{ x: 200, y: 100, z: 0 }], ...same(1) });
  const writes = vi.spyOn((await testDevice()).queue, 'writeBuffer');
  const after = await draw(edited, camera);
  const uploads = writes.mock.calls
    .filter(([{ label }]) => label.startsWith('tree'))
    .map(([{ label }, , , , words]) => [label, words < 2000]);
  writes.mockRestore();

  expect(uploads).toEqual([['tree edits', true]]);
  expect(after.trees).toBe(roots.length);
  expect(differingPixels(after, before)).toBeGreaterThan(20);
  expect(
    differingPixels(
      after,
      await draw(await forestOf({ positions: roots, ...same(roots.length) }, scene), camera),
    ),
  ).toBe(0);
});

test('a forest grows from nothing, through a crowd in one cell, and back', async () => {
  const forest = await forestOf({ positions: [] }, { quality: { culling: 'frustum' } });
  const camera = cameraAt([30, 6, 10], [30, 6, 0], { reversedDepth: true });
  expect((await draw(forest, camera)).covered).toEqual([]);
  // Behind the camera but in its cell, and more than its lists usually have room for.
  const crowd = forest.add(scatter({ bounds: square(4, 30, 55), spacing: 0.02 }));
  expect(crowd).toHaveLength(160_000);
  const inView = forest.add({ positions: [30, 0, -10] });
  const crowded = await draw(forest, camera);
  expect(crowded.covered.length).toBeGreaterThan(100);
  forest.remove(crowd);
  expect(differingPixels(await draw(forest, camera), crowded)).toBe(0);
  forest.remove(inView);
  expect(await draw(forest, camera)).toMatchObject({ trees: 0, covered: [] });
});

test('species, scale and rotation are the ones given', async () => {
  const pole = (height) => ({ axiom: 'F[+F]F', height, variants: 1 });
  const trees = {
    positions: [0, 0, 0, 50, 0, 0],
    species: [1, 0],
    scales: [2, 0.5],
    rotations: [0, 0],
  };
  const forest = await forestOf(trees, {
    forest: { species: [pole(10), pole(20)] },
    quality: { detail: 64 },
  });
  const [first, second] = forest.treesNear([0, 0, 0], 60);
  expect(first.height / second.height).toBeCloseTo(8, 2);
  forest.setWind({ strength: 0 });
  forest.add({ positions: [0, 0, 500], species: [1], scales: [2], rotations: [Math.PI / 2] });
  const unturned = await draw(forest, cameraAt([0, 20, 30], [0, 20, 0], { span: 25, far: 45 }));
  const turned = await draw(forest, cameraAt([30, 20, 500], [0, 20, 500], { span: 25, far: 45 }));
  expect(unturned.covered.length).toBeGreaterThan(50);
  expect(turned.covered).toEqual(unturned.covered);
});

test.each([
  ['given', scatter({ bounds: square(150), heightAt: hills })],
  ['planted', undefined],
])('treesNear finds just the %s trees in reach, nearest first', async (_, trees) => {
  const forest = await forestOf(trees, { forest: { count: 1500 } });
  const all = forest.treesNear([0, 0, 0], 1e9);
  expect(new Set(all.map(({ id }) => id)).size).toBe(forest.count);
  const coordinate = fc.double({ min: -200, max: 200, noNaN: true });
  fc.assert(
    fc.property(coordinate, coordinate, fc.integer({ min: 0, max: 40 }), (x, z, radius) => {
      const gap = ({ position, trunkRadius }) =>
        Math.hypot(position[0] - x, position[2] - z) - trunkRadius;
      const expected = all.filter((tree) => gap(tree) <= radius).sort((a, b) => gap(a) - gap(b));
      expect(forest.treesNear({ x, y: 0, z }, radius).map(({ id }) => id)).toEqual(
        expected.map(({ id }) => id),
      );
    }),
    { numRuns: 30 },
  );
});

test('a bad edit is refused by name, and changes nothing', async () => {
  const forest = await forestOf({ positions: [0, 0, 0, 5, 0, 5] });
  const before = forest.treesNear([0, 0, 0], 1e7);
  const refusals = {
    'positions[4] must be a finite number': () => forest.move([0, 1], [9, 9, 9, 9, NaN, 9]),
    'positions[1] must be three finite numbers': () =>
      forest.add({
        positions: [
          [1, 2, 3],
          [1, 2],
        ],
      }),
    'has 4 numbers': () => forest.add({ positions: [1, 2, 3, 4] }),
    'an object with positions': () => forest.add([1, 2, 3]),
    'no tree with the id 7': () => forest.remove([0, 7]),
    'no tree with the id -1': () => forest.move([-1], [0, 0, 0]),
    'a list of ids': () => forest.remove(1),
    '2 ids but 1 positions': () => forest.move([0, 1], [1, 2, 3]),
    '1000 km': () => forest.move([0, 1], [1, 1, 1, 2e6, 0, 0]),
    'Keep heights': () => forest.add({ positions: [0, 1e5, 0] }),
    'scales[0] must be from 0.25 to 4': () => forest.add({ positions: [1, 2, 3], scales: [0] }),
    'species[0]': () => forest.add({ positions: [1, 2, 3], species: [1] }),
    'radius must': () => forest.treesNear([0, 0, 0], NaN),
    'heightAt(': () => scatter({ bounds: square(9), heightAt: () => NaN }),
    'bounds must': () => scatter({ bounds: [0, 0, 9, 9] }),
    'is the most': () => scatter({ bounds: square(1e6) }),
  };
  for (const [words, edit] of Object.entries(refusals)) expect(edit).toThrow(words);
  expect(forest.treesNear([0, 0, 0], 1e7)).toEqual(before);
  const planted = await forestOf(undefined, { forest: { count: 3 } });
  expect(() => planted.remove([0])).toThrow('its trees are fixed');
});

test('scatter follows height and density, and tiles without a seam', () => {
  const options = { heightAt: hills, densityAt: (x) => (x < 0 ? 0.25 : 1), spacing: 5 };
  const roots = (bounds) => {
    const { positions } = scatter({ ...options, bounds });
    return Array.from({ length: positions.length / 3 }, (_, i) => [
      ...positions.subarray(3 * i, 3 * i + 3),
    ]);
  };
  const all = roots(square(200));
  expect(all.every(([x, y, z]) => y === hills(x, z))).toBe(true);
  expect(all.filter(([x]) => x >= 0)).toHaveLength(3200);
  expect(all.filter(([x]) => x < 0).length / 3200).toBeCloseTo(0.25, 1);
  const halves = [
    ...roots({ ...square(200), maxX: 12.3 }),
    ...roots({ ...square(200), minX: 12.3 }),
  ];
  expect(halves.map(String).sort()).toEqual(all.map(String).sort());
});

test('two forests share a device, and each frees all that it made, also when it is refused', async () => {
  const device = await testDevice();
  const camera = cameraAt([0, 6, 20], [0, 6, 0]);
  const other = await forestOf({ positions: [3, 0, 0] });
  const before = await draw(other, camera);
  const alive = new Set();
  for (const method of ['createBuffer', 'createTexture']) {
    const create = device[method].bind(device);
    vi.spyOn(device, method).mockImplementation((descriptor) => {
      const made = create(descriptor);
      const destroy = made.destroy.bind(made);
      // The host's own targets have no label.
      if (descriptor.label) alive.add(made);
      return Object.assign(made, { destroy: () => alive.delete(made) && destroy() });
    });
  }
  await expect(forestOf({ positions: [NaN, 0, 0] })).rejects.toThrow('finite');
  const forest = await forestOf({ positions: [-3, 0, 0] });
  await draw(forest, camera);
  forest.add(scatter({ bounds: square(50) }));
  await draw(forest, camera, { size: [50, 30] });
  expect(differingPixels(await draw(other, camera), before)).toBe(0);
  expect(alive.size).toBeGreaterThan(20);
  forest.destroy();
  vi.restoreAllMocks();
  expect([...alive].map(({ label }) => label)).toEqual([]);
});
