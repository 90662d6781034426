const SLICE_MS = 8;

/** Returns a function to await between small pieces of a long job, so that the page stays alive. */
export function timeSlicer(): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    // A message, unlike a timer, is not slowed down in a background tab.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    port1.close();
    sliceStart = performance.now();
  };
}
