import { nextTask } from '../pacing.ts';

const SLICE_MS = 8;

/** Returns a function to await between small pieces of a long job, so that the page stays alive. */
export function timeSlicer(): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    await nextTask();
    sliceStart = performance.now();
  };
}
