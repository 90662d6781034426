import { Studio, type Snapshot } from '../engine/studio.ts';
import { SwaywoodError } from '../errors.ts';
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
  const reason = error instanceof Error ? error.message : String(error);
  const mend = 'Check that the disk has room, or try a smaller size or the other format.';
  return new SwaywoodError('export-failed', `The export failed (${reason}). ${mend}`, {
    cause: error,
  });
}

/** Runs `work` with an exposure of the snapshot's frames, and frees everything however it ends. */
export function shoot<Result>(
  snapshot: Snapshot,
  { signal, ...plan }: Shoot,
  work: (exposure: Exposure, memory: Allocations) => Promise<Result>,
): Promise<Result> {
  const { device, life } = snapshot;
  const memory = new Allocations(device);
  let studio: Studio | undefined;
  // This also ends a wait for a long song's analysis.
  const close = (): void => studio?.destroy();

  const run = async (): Promise<Result> => {
    signal?.throwIfAborted();
    const opened = (studio = await Studio.open(snapshot, plan.width / plan.height));
    const draw = (time: number, target: GPUTexture): Promise<void> => {
      signal?.throwIfAborted();
      return opened.draw(time, target);
    };
    return work(await createExposure(memory, draw, plan, plan.motionBlur), memory);
  };

  return life.run(async () => {
    signal?.addEventListener('abort', close);
    try {
      return await run();
    } catch (error) {
      if (!signal?.aborted) throw asRefusal(error);
      throw new SwaywoodError('cancelled', 'The export was cancelled.', { cause: signal.reason });
    } finally {
      signal?.removeEventListener('abort', close);
      close();
      memory.destroy();
    }
  });
}
