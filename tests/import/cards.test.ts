import { expect, test } from 'vitest';
import { defaultSettings } from '../../src/bench/settings.ts';
import { Workload } from '../../src/bench/workload.ts';
import { areaOf, trianglesOf } from './support.ts';

test('the benchmark’s cards scene plants one imported tree, whose cards are cut into leaves', async () => {
  const workload = await Workload.create('cards', 1000, defaultSettings(true));
  const { models } = await workload.placement();
  expect([workload.isCompared, models.length]).toEqual([true, 1]);
  const leaves = trianglesOf(models[0]).filter(({ leafness }) => leafness);
  const cards = 972;
  expect(leaves.length / cards).toBeGreaterThan(30);
  // Seven leaves cover about 0.3 of a card, which is about 1.8 m a side once the tree is scaled.
  expect(areaOf(leaves) / cards / 1.8 ** 2).toBeCloseTo(0.3, 1);
});
