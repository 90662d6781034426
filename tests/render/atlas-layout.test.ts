import { expect, test } from 'vitest';
import shader from '../../wgsl/forest/bake-impostor.wgsl';
import { atlasLayout } from '../../src/render/forest/atlas-layout.ts';

// A software adapter has a layout of its own, so no drawing test reaches these.
const GPU = { adapterInfo: { isFallbackAdapter: false } };
const layouts = Array.from({ length: 256 }, (_, i) => atlasLayout(GPU, i + 1));

test('for any number of models, the atlas and its bake fit the default limits', () => {
  layouts.forEach(({ block, blocks, views, rings, mips }, i) => {
    expect(blocks[0] * blocks[1]).toBeGreaterThan(i);
    expect(views).toBeLessThanOrEqual(shader.constants.MAX_VIEWS);
    expect(rings.length).toBeLessThanOrEqual(shader.constants.MAX_VIEW_RINGS);
    for (const axis of [0, 1]) {
      // A block is baked at two samples a texel.
      expect(block[axis] * Math.max(blocks[axis], 2)).toBeLessThanOrEqual(8192);
      expect(block[axis] % 2 ** (mips - 1)).toBe(0);
    }
  });
});

test.each([1, 4, 12, 24])('the tiles of %i models fill their block once', (models) => {
  const { tiles } = layouts[models - 1];
  const overlap = (a, b, axis) =>
    Math.min(a[axis] + a[axis + 2], b[axis] + b[axis + 2]) - Math.max(a[axis], b[axis]) > 1e-9;
  for (const tile of tiles) {
    expect(tiles.filter((other) => overlap(tile, other, 0) && overlap(tile, other, 1))).toEqual([
      tile,
    ]);
  }
  expect(tiles.reduce((sum, [, , width, height]) => sum + width * height, 0)).toBeCloseTo(1);
});

test('fewer models get more views, and turn into impostors no later', () => {
  expect([1, 12, 24].map((models) => layouts[models - 1].views)).toEqual([136, 104, 88]);
  const limits = layouts.map(({ belowTrianglesLevel }) => belowTrianglesLevel);
  expect(limits).toEqual(limits.toSorted((a, b) => b - a));
});
