import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildTree } from '../../src/assets/build-tree.ts';
import { meshletsOf } from '../../src/assets/meshlets/meshlets.ts';
import { drawTree } from '../../src/assets/portrait.ts';
import { growSpecies, parseSpecies, recipeOf } from '../../src/assets/species.ts';
import { expectedMaterials } from '../../src/render/forest/models.ts';
import { BARKS, LEAVES } from '../../src/scene/tree-defaults.ts';
import { ringTree } from './book.ts';
import { linear } from './import/support.ts';
import { measure, sideViews } from './import/views.ts';

const TREES = ['oak', 'birch', 'beech', 'spruce', 'pine', 'maple', 'willow', 'cherry', 'dead'];
const FLOOR = ['fern', 'shrub', 'flowers', 'rock', 'log', 'litter'];

const variantsOf = async (species) => (await growSpecies([parseSpecies(species)]))[0].variants;
const first = async (name, changes = {}) =>
  (await variantsOf({ name, variants: 1, ...changes }))[0];
const triangles = ({ indices }) => indices.length / 3;
const heightsOf = ({ vertices }) => vertices.positions.filter((_, i) => i % 3 === 1);

function expectSound({ lods, height, radius, materials }) {
  expect(lods.map(triangles)).toEqual(lods.map(triangles).toSorted((a, b) => a - b));
  expect(triangles(lods[0])).toBeGreaterThan(0);
  for (const { indices, vertices, texturing } of lods) {
    const { positions, normals, colours, ambientOcclusion } = vertices;
    const isInside = (y, i) =>
      i % 3 !== 1 ||
      (Math.abs(y) <= height + 1e-3 &&
        Math.hypot(positions[i - 1], positions[i + 1]) <= radius + 1e-3);
    const isUnit = (x, i) =>
      i % 3 || Math.abs(Math.hypot(x, normals[i + 1], normals[i + 2]) - 1) < 1e-3;
    expect({
      indices: indices.every((vertex) => vertex < ambientOcclusion.length),
      positions: positions.every(isInside),
      normals: normals.every(isUnit),
      colours: colours.every((value) => value >= 0 && value <= 1),
      ambientOcclusion: ambientOcclusion.every((value) => value > 0.05 && value <= 1),
      uvs: texturing.uvs.every(Number.isFinite),
      materials: texturing.materials.every((material) => material < materials.length),
    }).toSatisfy((checks) => Object.values(checks).every(Boolean));
  }
}

/** The mean linear colour of the leaves: their vertices' times their texture's. */
function leafColourOf({ lods, materials }) {
  const { colours, leafness } = lods.at(-1).vertices;
  const { data } = materials[1].baseColour;
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  return [0, 1, 2].map(
    (k) =>
      mean(colours.filter((_, i) => i % 3 === k && leafness[(i - k) / 3])) *
      mean([...data.filter((_, i) => i % 4 === k && data[i - k + 3] > 127)].map(linear)),
  );
}

describe('the built-in species', () => {
  test.each(TREES)('%s is rooted below the ground, within its budget', async (name) => {
    const model = await first(name);
    expectSound(model);
    expect(triangles(model.lods.at(-1))).toBeLessThanOrEqual(7200);
    expect(triangles(model.lods[0])).toBeLessThan(450);
    expect(model.height / recipeOf(name).height).toBeCloseTo(1, 0.6);
    for (const lod of model.lods) expect(heightsOf(lod).some((y) => y < -0.55)).toBe(true);
  });

  test.each(FLOOR)('%s is small and cheap', async (name) => {
    for (const model of await variantsOf(name)) {
      expectSound(model);
      expect(triangles(model.lods.at(-1))).toBeLessThanOrEqual(600);
      expect(triangles(model.lods[0])).toBeLessThanOrEqual(30);
      expect(model.height).toBeLessThan(2.5);
      expect(model.stiffness === 1).toBe(['rock', 'log', 'litter'].includes(name));
    }
  });

  test.each(['oak', 'spruce', 'willow', 'birch'])(
    'the LODs of %s keep its coverage and colour',
    async (name) => {
      const model = await first(name);
      const seen = model.lods.map((lod) => measure(sideViews(model, lod, 80, [0, 1.6])));
      const finest = seen.at(-1);
      for (const { covered, colour } of seen) {
        expect(Math.abs(covered / finest.covered - 1)).toBeLessThan(0.15);
        expect(Math.abs(colour[1] / finest.colour[1] - 1)).toBeLessThan(0.12);
      }
    },
  );

  test.each(['spruce', 'pine', 'beech'])('%s draws each pixel under five times', async (name) => {
    const model = await first(name);
    const overdraws = model.lods.slice(-2).map((lod) => {
      const views = sideViews(model, lod, 60, [0.8]);
      return views[0].fragments / measure(views).covered;
    });
    expect(overdraws[1]).toBeLessThan(5);
    expect(overdraws[0]).toBeLessThan(overdraws[1]);
  });

  test.each(['fern', 'shrub'])('the heart of a %s is darker than its tips', async (name) => {
    const { positions, ambientOcclusion, leafness } = (await first(name)).lods.at(-1).vertices;
    const reach = (i) => Math.hypot(...positions.subarray(3 * i, 3 * i + 3));
    const leaves = [...leafness.keys()]
      .filter((i) => leafness[i])
      .sort((a, b) => reach(a) - reach(b));
    const light = (some) => some.reduce((sum, i) => sum + ambientOcclusion[i], 0);
    expect(light(leaves.slice(0, 30)) / light(leaves.slice(-30))).toBeLessThan(0.35);
  });

  test('variants differ in age, and share their textures with other species', async () => {
    const [[old, young], maple] = await Promise.all([
      variantsOf({ name: 'oak', variants: 2 }),
      first('maple'),
    ]);
    expect(young.height / old.height).toBeLessThan(0.85);
    expect(young.trunkRadius / young.height).toBeLessThan(old.trunkRadius / old.height);
    expect(young.materials[1]).toBe(old.materials[1]);
    expect(maple.materials[0]).toBe(old.materials[0]);
    expect(maple.materials[1]).not.toBe(old.materials[1]);
  });

  test('a list of colours gives each variant its own', async () => {
    const leafColour = ['#b03018', '#2040b0'];
    const [red, blue] = (await variantsOf({ name: 'shrub', variants: 2, leafColour })).map(
      leafColourOf,
    );
    expect(red[0]).toBeGreaterThan(3 * red[2]);
    expect(blue[2]).toBeGreaterThan(3 * blue[0]);
    const grey = leafColourOf(await first('shrub', { leafColour: '#808080' }));
    for (const channel of grey) expect(channel / linear(128)).toBeCloseTo(1, 0.5);
  });

  test('without leaves a tree keeps its branches, and far more sky shows', async () => {
    const [summer, winter] = await Promise.all([first('oak'), first('oak', { leaf: 'none' })]);
    expect(winter.lods.at(-1).vertices.leafness.includes(1)).toBe(false);
    expect(winter.trunkRadius).toBe(summer.trunkRadius);
    const [leafy, bare] = await Promise.all(
      [{}, { leaf: 'none' }].map(async (changes) => {
        const { data } = await drawTree({ name: 'oak', ...changes }, 64);
        return data.filter((alpha, i) => i % 4 === 3 && alpha).length;
      }),
    );
    expect(bare / leafy).toSatisfy((share) => share > 0.15 && share < 0.75);
  });

  // Scenes that were saved with them must keep their picture.
  test.each([
    ['broadleaf', '8b599317'],
    ['conifer', 'aa961941'],
    ['stylised-birch', '5f46bf6a'],
    ['bare', 'b48269c9'],
  ])('%s grows as it always has', (name, expected) => {
    const { positions } = buildTree(recipeOf(name)).model.lods.at(-1).vertices;
    const centimetres = Int16Array.from(positions, (metres) => Math.round(100 * metres));
    expect(createHash('sha1').update(centimetres).digest('hex').slice(0, 8)).toBe(expected);
  });
});

test('any rules take any leaf and bark', () => {
  const rules = fc.constantFrom(
    ringTree(4),
    { axiom: 'F' },
    { axiom: '~' },
    { axiom: 'F[~(0)][+~(2)]' },
    { axiom: '|F[+F]~' },
    { axiom: 'F{.+f.+f.+f.}' },
    { axiom: 'F', rules: 'F -> F[+F~]F[-F]', steps: 3 },
  );
  const fields = fc.record(
    {
      leaf: fc.constantFrom(...LEAVES),
      bark: fc.constantFrom(...BARKS),
      height: fc.constantFrom(0.1, 2, 100),
      leafSize: fc.constantFrom(0, 0.1, 5),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(rules, fields, (recipe, changes) => {
      fc.pre('leaf' in changes || 'bark' in changes);
      expectSound(buildTree(recipeOf({ ...recipe, ...changes })).model);
    }),
    { seed: 14, numRuns: 120 },
  );
});

test.each(['fern', 'rock', { axiom: 'F~', leaf: 'oak' }, { axiom: 'F~' }])(
  'the shaders that %j needs are known before it has grown',
  async (species) => {
    const [{ materials = [] }] = await variantsOf(species);
    const layers = [{ species: parseSpecies(species) }];
    expect(expectedMaterials({ species: ['bare'], layers })).toEqual({
      isTextured: materials.length > 0,
      hasNormalMaps: materials.some(({ normalMap }) => normalMap),
    });
  },
);

test('any species takes a stiffness', async () => {
  const stiffnessOf = async (changes) =>
    (await variantsOf({ axiom: 'F', ...changes }))[0].stiffness;
  expect([await stiffnessOf({}), await stiffnessOf({ stiffness: 0.9 })]).toEqual([0.5, 0.9]);
  expect(() => parseSpecies({ name: 'oak', stiffness: 2 })).toThrow('from 0 to 1');
  expect(() => parseSpecies({ name: 'oak', leaf: 'palm' })).toThrow('one of oak, birch');
});

test('meshlets that move to other texture layers are those that would be built for them', () => {
  const [moved, fresh] = [0, 1].map(() => buildTree(recipeOf('shrub')).model);
  meshletsOf(moved, moved.lods[2], [0, 1]);
  expect(meshletsOf(moved, moved.lods[2], [1, 7])).toEqual(
    meshletsOf(fresh, fresh.lods[2], [1, 7]),
  );
});

test('the leaves under a flower are green in every LOD', async () => {
  const { lods } = await first('flowers', { leafColour: '#ff0000' });
  expect(lods.length).toBeGreaterThan(2);
  for (const { indices, vertices, texturing } of lods) {
    const isRed = (vertex) => vertices.colours[3 * vertex] > vertices.colours[3 * vertex + 1];
    // The leaves grow from the lowest 0.3 of a card.
    const isLow = (vertex) => texturing.uvs[2 * vertex + 1] < 0.3;
    const faces = Array.from({ length: indices.length / 3 }, (_, i) =>
      indices.subarray(3 * i, 3 * i + 3),
    );
    expect(faces.some((face) => face.every(isRed))).toBe(true);
    expect(faces.filter((face) => face.some(isLow) && face.some(isRed))).toEqual([]);
  }
});
