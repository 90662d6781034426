import { expect, test } from 'vitest';
import { fitWithin } from '../../src/engine/surface.ts';

test.each([
  ['1920 1080', '1920 1080'],
  ['16384 9000', '8192 4500'],
  ['1 100000', '1 8192'],
  ['0 20000', '0 8192'],
  ['0 0', '0 0'],
])('a canvas of %s is drawn at %s', (asked, drawn) => {
  expect(fitWithin(asked.split(' ').map(Number), 8192).join(' ')).toBe(drawn);
});
