import { afterEach, expect, test, vi } from 'vitest';
import { timeCall } from '../../src/bench/calls/run.ts';

afterEach(() => vi.restoreAllMocks());

test('a call has its whole time, and its longest block apart from its waits', async () => {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const timing = await timeCall(async () => {
    for (const block of [30, 80, 20]) {
      await new Promise((resolve) => setTimeout(resolve, 5));
      now += block;
    }
  });
  expect(timing).toEqual({ ms: 130, blockedMs: 80 });
});
