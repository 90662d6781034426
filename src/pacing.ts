// Well under the 50 ms at which a browser calls a task long.
const SLICE_MS = 15;

/** Lets the page handle events. A message, unlike a timer, is not slowed in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Calls `step` for each index up to `count`, in slices short enough to keep the page responsive. */
export async function inSlices(count: number, step: (index: number) => void): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (let index = 0; index < count; index++) {
    step(index);
    if (performance.now() < sliceEnd) continue;
    await nextTask();
    sliceEnd = performance.now() + SLICE_MS;
  }
}
