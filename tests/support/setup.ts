import { afterEach, expect } from 'vitest';
import fc from 'fast-check';
import { takeGpuErrors } from './gpu.ts';

fc.configureGlobal({ seed: 20270102 });

afterEach(async () => {
  expect(await takeGpuErrors(), 'WebGPU errors').toEqual([]);
});
