import { setTimeout } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { SwaywoodError } from '../../src/core/errors.ts';
import { expose } from '../../src/core/workers.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { growSpecies, recipeOf } from '../../src/assets/species.ts';
import { growVariant } from '../../src/assets/variants.ts';

const pool = vi.hoisted(() => ({ answer: undefined, asked: [], busy: 0, mostBusy: 0 }));

vi.mock('../../src/assets/grow-worker.ts?worker&inline', () => ({
  default: function () {
    const { port1: worker, port2 } = new MessageChannel();
    const buildTree = async (recipe) => {
      pool.asked.push(recipe.seed);
      pool.mostBusy = Math.max(pool.mostBusy, ++pool.busy);
      // The first to be asked is the last to answer.
      await setTimeout(60 - 5 * pool.asked.length);
      pool.busy--;
      return pool.answer(recipe) ?? new Promise(() => worker.onerror());
    };
    expose({ buildTree }, port2);
    return Object.assign(worker, { terminate: () => worker.close() });
  },
}));

beforeEach(() => {
  vi.stubGlobal('Worker', {});
  vi.stubGlobal('navigator', { hardwareConcurrency: 4 });
  const answer = ({ seed }) => ({ model: { seed }, varies: true });
  Object.assign(pool, { answer, asked: [], mostBusy: 0 });
});
afterEach(() => vi.unstubAllGlobals());

const grow = (...species) => growSpecies(resolveScene({ forest: { species } }).forest.species);

test('trees grow on every core, come back in order, and none grows twice', async () => {
  const species = [
    { name: 'stylised-birch', seed: 100 },
    { name: 'conifer', seed: 200 },
  ];
  const [first, second] = await Promise.all([grow(...species), grow(...species)]);
  const seeds = [100, 101, 102, 200, 201, 202];
  expect(first.flatMap(({ variants }) => variants.map(({ seed }) => seed))).toEqual(seeds);
  expect(second).toEqual(first);
  expect([pool.asked.toSorted(), pool.mostBusy]).toEqual([seeds, 4]);
});

test('refusals free their workers, and are not remembered', async () => {
  const good = pool.answer;
  const species = { name: 'bare', seed: 300, variants: 8 };
  pool.answer = () => {
    throw new SwaywoodError('lsystem-empty', 'It draws nothing.');
  };
  // A worker is idle before its refusal has arrived, and a retry would join that job.
  const refusals = Promise.allSettled(
    Array.from({ length: 8 }, (_, variant) => growVariant(recipeOf(species), variant)),
  );
  await expect(grow(species)).rejects.toThrow(
    new SwaywoodError('lsystem-empty', 'It draws nothing.'),
  );
  await vi.waitUntil(() => pool.asked.length === 8 && pool.busy === 0);
  await refusals;
  pool.answer = good;
  expect((await grow(species))[0].variants).toHaveLength(8);
});

test('where a policy forbids workers, the page grows the tree itself', async () => {
  pool.answer = () => undefined;
  const [{ variants }] = await grow({ axiom: 'F[+F]F', height: 5 });
  expect(variants[0].height).toBeCloseTo(5, 0);
});
