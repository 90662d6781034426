import { KHRTextureTransform } from '@gltf-transform/extensions';
import { describe, expect, test } from 'vitest';
import { ball, DISC, DISC_SHARE, glb, leaves, png, SQUARE, trunk } from './fixtures.ts';
import { areaOf, closeTo, linear, loadModel, trianglesOf } from './support.ts';

/** The triangles of a unit square, whose x then runs from -0.5 to 0.5. */
const square = async (changes) =>
  trianglesOf(await loadModel(await glb({ ...SQUARE, ...changes }), { height: 1 }));
const meanRed = (triangles) =>
  triangles.reduce(
    (sum, { area, colours: [a, b, c] }) => sum + (area * (a[0] + b[0] + c[0])) / 3,
    0,
  ) / areaOf(triangles);

describe('cut-outs', () => {
  test.each(['MASK', 'BLEND'])(
    '%s: a disc keeps its outline, its area and its own colour',
    async (alpha) => {
      const triangles = await square({ image: DISC, alpha });
      expect(areaOf(triangles)).toBeCloseTo(DISC_SHARE, 2);
      for (const { positions, colours, leafness } of triangles) {
        for (const [x, y] of positions)
          expect(Math.abs(Math.hypot(x, y - 0.5) - 0.4)).toBeLessThan(0.012);
        expect(colours).toEqual(Array(3).fill(closeTo([60, 140, 40].map(linear))));
        expect(leafness).toBe(1);
      }
    },
  );

  test('an opaque material ignores alpha, and a solid mask cuts nothing', async () => {
    expect(areaOf(await square({ image: DISC }))).toBeCloseTo(1, 3);
    const solid = await square({ image: png(4, () => [90, 60, 40, 250]), alpha: 'MASK' });
    expect(solid.map(({ leafness }) => leafness)).toEqual([0, 0]);
  });

  test('bark that shares an atlas with the leaves stays bark, and whole', async () => {
    const wood = { ...trunk(6), TEXCOORD_0: Array(84).fill(0.5), colour: [1, 0.1, 0.1] };
    const card = SQUARE.POSITION.map((value, at) => value + (at % 3 === 1 ? 7 : 0));
    const atlas = {
      ...wood,
      POSITION: [...wood.POSITION, ...card],
      TEXCOORD_0: [...wood.TEXCOORD_0, ...SQUARE.TEXCOORD_0],
      indices: [...wood.indices, ...SQUARE.indices.map((corner) => 42 + corner)],
    };
    const model = await loadModel(await glb({ ...atlas, image: DISC, alpha: 'MASK' }), {
      height: 8,
    });
    const triangles = trianglesOf(model);
    expect(triangles.filter(({ leafness }) => !leafness)).toHaveLength(72);
    expect(areaOf(triangles.filter(({ leafness }) => leafness))).toBeCloseTo(DISC_SHARE, 2);
  });

  test('holes stay open, and the cutoff is the material’s', async () => {
    const image = png(128, (u, v) => [0, 99, 0, Math.min(255, 510 * Math.hypot(u - 0.5, v - 0.5))]);
    const triangles = await square({
      image,
      alpha: 'MASK',
      edit: ({ material }) => material.setAlphaCutoff(0.6),
    });
    expect(Math.abs(areaOf(triangles) - (1 - Math.PI * 0.3 ** 2))).toBeLessThan(0.01);
  });

  test('a transformed texture repeats', async () => {
    const edit = ({ document, material }) => {
      const transform = document.createExtension(KHRTextureTransform).createTransform();
      material
        .getBaseColorTextureInfo()
        .setExtension(transform.extensionName, transform.setScale([2, 1]).setOffset([-3, 0]));
    };
    const triangles = await square({ image: DISC, alpha: 'MASK', edit });
    expect(areaOf(triangles)).toBeCloseTo(DISC_SHARE, 2);
    for (const [x, y] of triangles.flatMap(({ positions }) => positions)) {
      expect(Math.abs(Math.hypot(2 * Math.abs(x) - 0.5, y - 0.5) - 0.4)).toBeLessThan(0.02);
    }
  });

  test('more cards than can be outlined keep their area within the finest level', async () => {
    const [count, side] = [12_000, 0.2];
    const model = await loadModel(
      await glb(
        { ...leaves(count, side), image: DISC, alpha: 'MASK' },
        { ...SQUARE, POSITION: [0, 0, 0, 0.01, 0, 0, 0.01, 12, 0, 0, 12, 0] },
      ),
    );
    const triangles = trianglesOf(model);
    expect(triangles.length).toBeLessThanOrEqual(65_536);
    expect(areaOf(triangles) / (count * side ** 2 * DISC_SHARE)).toBeCloseTo(1, 1);
  });
});

describe('colour', () => {
  test('a palette stays exact, with hard edges and no more triangles', async () => {
    const triangles = await square({
      // Two quads that share an edge, each over one whole texel.
      POSITION: [0, 0, 0, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0.5, 1, 0, 1, 1, 0],
      TEXCOORD_0: [0, 1, 0.5, 1, 1, 1, 0, 0, 0.5, 0, 1, 0],
      indices: [0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4],
      image: png(2, (u) => (u < 0.5 ? [255, 0, 0] : [0, 0, 255])),
    });
    expect(triangles).toHaveLength(4);
    for (const { centre, colours } of triangles) {
      expect(colours).toEqual(Array(3).fill(centre[0] < 0 ? [1, 0, 0] : [0, 0, 1]));
    }
  });

  test('a pattern is followed, by small triangles only where it changes', async () => {
    const triangles = await square({
      image: png(256, (u, v) => [Math.hypot(u - 0.3, v - 0.3) < 0.2 ? 255 : 0, 0, 0]),
    });
    const distance = ({ centre: [x, y] }) => Math.hypot(x + 0.2, y - 0.7);
    expect(areaOf(triangles)).toBeCloseTo(1, 3);
    expect(meanRed(triangles.filter((t) => distance(t) < 0.18))).toBeGreaterThan(0.97);
    expect(meanRed(triangles.filter((t) => distance(t) > 0.22))).toBeLessThan(0.01);
    expect(
      triangles.filter((t) => Math.abs(distance(t) - 0.2) < 0.05).length / triangles.length,
    ).toBeGreaterThan(0.8);
  });

  test('detail finer than any triangle gives its mean in linear light', async () => {
    const image = png(64, (u, v) => [Math.sin(9999 * u * v + 777 * u) > 0 ? 255 : 0, 0, 0]);
    const small = SQUARE.POSITION.map((value) => value / 50);
    const files = await glb(
      { ...SQUARE, POSITION: small, image },
      {
        ...SQUARE,
        colour: [0, 0, 1],
        POSITION: SQUARE.POSITION.map((value, at) => (at % 3 === 2 ? 0.1 : value)),
      },
    );
    const speckled = trianglesOf(await loadModel(files)).filter(
      ({ colours }) => colours[0][2] === 0,
    );
    expect(meanRed(speckled)).toBeCloseTo(0.5, 1);
  });
});

describe('leaves are told from bark', () => {
  const orange = [0.8, 0.3, 0.05];

  test.each([
    ['by colour', ball(6), 1],
    ['by name', { ...ball(6), colour: orange, name: 'AutumnLeaves' }, 1],
    ['by shape', { ...leaves(100, 0.5), colour: orange }, 1],
    ['not in an orange ball', { ...ball(6), colour: orange }, 0],
    ['not in mossy bark', { ...ball(6), name: 'Bark' }, 0],
  ])('%s', async (_, crown, expected) => {
    const triangles = trianglesOf(await loadModel(await glb(trunk(6), crown)));
    const kinds = (isPart) => [
      ...new Set(
        triangles.filter(({ centre }) => isPart(centre[1])).map(({ leafness }) => leafness),
      ),
    ];
    expect([kinds((y) => y < 5), kinds((y) => y > 8)]).toEqual([[0], [expected]]);
  });
});
