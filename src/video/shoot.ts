import { Studio, type Snapshot } from '../engine/studio.ts';
import { messageOf, SwaywoodError } from '../errors.ts';
import { Allocations } from '../gpu/allocations.ts';
import { createExposure, type Exposure } from './exposure.ts';
import type { PicturePlan } from './options.ts';

interface Shoot extends PicturePlan {
  /** How many frames make each picture. */
  motionBlur: number;
  signal?: AbortSignal;
}

function asRefusal(error: unknown): SwaywoodError {
  if (error instanceof SwaywoodError) return error;
  const mend = 'Check that the disk has room, or try a smaller size or the other format.';
  return new SwaywoodError('export-failed', `The export failed (${messageOf(error)}). ${mend}`, {
    cause: error,
  });
}

/** Aborted, with a refusal as the reason, by a cancel, the engine's end, or a lack of GPU memory. */
function watchForStop(
  { device, life }: Snapshot,
  cancel: AbortSignal | undefined,
  until: AbortSignal,
): AbortSignal {
  const stop = new AbortController();
  const onCancel = (): void =>
    stop.abort(
      new SwaywoodError('cancelled', 'The export was cancelled.', { cause: cancel?.reason }),
    );
  // Nothing is thrown when an allocation fails: the frames would just be blank.
  const onError = ({ error }: GPUUncapturedErrorEvent): void => {
    if (!(error instanceof GPUOutOfMemoryError)) return;
    const message = 'The GPU ran out of memory. Choose a smaller size, or less supersampling.';
    stop.abort(new SwaywoodError('export-failed', message));
  };
  if (cancel?.aborted) onCancel();
  cancel?.addEventListener('abort', onCancel, { signal: until });
  device.addEventListener('uncapturederror', onError, { signal: until });
  return AbortSignal.any([stop.signal, life.signal]);
}

/** Runs `work` with an exposure of the snapshot's frames, and frees everything however it ends. */
export async function shoot<Result>(
  snapshot: Snapshot,
  { signal, ...plan }: Shoot,
  work: (exposure: Exposure, memory: Allocations, stop: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const memory = new Allocations(snapshot.device);
  const ended = new AbortController();
  const stop = watchForStop(snapshot, signal, ended.signal);
  let studio: Studio | undefined;
  try {
    stop.throwIfAborted();
    const opened = (studio = await Studio.open(snapshot, plan.width / plan.height));
    stop.throwIfAborted();
    stop.addEventListener('abort', () => opened.destroy(), { signal: ended.signal });
    const draw = opened.draw.bind(opened);
    return await work(await createExposure(memory, draw, plan, plan.motionBlur), memory, stop);
  } catch (error) {
    throw asRefusal(stop.aborted ? stop.reason : error);
  } finally {
    ended.abort();
    studio?.destroy();
    memory.destroy();
  }
}
