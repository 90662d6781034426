import { SwaywoodError } from '../errors.ts';
import type { Recipe } from '../scene/sections/species.ts';
import type { BuiltTree } from './build-tree.ts';
import type { Reply } from './grow-worker.ts';
import GrowWorker from './grow-worker.ts?worker&inline';

// An editor grows a tree at every keystroke, and a new worker would run its code cold.
const IDLE_MS = 10_000;

let idle: { worker: Worker; timer: ReturnType<typeof setTimeout> } | undefined;

function dismiss(): void {
  clearTimeout(idle?.timer);
  idle?.worker.terminate();
  idle = undefined;
}

/** Undefined where the page may not start a worker. */
export async function growInWorker(recipe: Recipe): Promise<BuiltTree | undefined> {
  const worker = idle?.worker ?? new GrowWorker({ name: 'Swaywood tree growth' });
  clearTimeout(idle?.timer);
  idle = undefined;
  const reply = await new Promise<Reply | undefined>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
    worker.onerror = () => resolve(undefined);
    worker.postMessage(recipe);
  });
  if (!reply) return void worker.terminate();
  dismiss();
  idle = { worker, timer: setTimeout(dismiss, IDLE_MS) };
  if ('code' in reply) throw new SwaywoodError(reply.code, reply.message);
  return reply;
}
