import { requestDevice } from '../gpu/device.ts';
import { createEngine } from '../index.ts';
import { CALLS, type Call } from './calls-list.ts';
import { describeAdapter } from './run.ts';
import { defaultSettings, type Settings } from './settings.ts';
import { messageOf } from './trial.ts';

/** The inputs' sizes, as multiples of the usual one. */
const SCALES = [1, 10];

export interface CallTiming {
  call: string;
  input: string;
  scale: number;
  ms?: number;
  /** The longest that the page's thread could not answer. */
  blockedMs?: number;
  error?: string;
}

export interface CallsReport {
  adapter: Awaited<ReturnType<typeof describeAdapter>>;
  timings: CallTiming[];
}

const nextTimer = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Blocks are the gaps between the ticks of a timer, which browsers keep at least 4 ms apart. */
export async function timeCall(call: () => unknown): Promise<{ ms: number; blockedMs: number }> {
  await nextTimer();
  const start = performance.now();
  let [last, blockedMs] = [start, 0];
  const tick = (): void => {
    blockedMs = Math.max(blockedMs, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick);
  try {
    await call();
    tick();
    return { ms: last - start, blockedMs };
  } finally {
    clearInterval(timer);
  }
}

/** Each call has an engine of its own, so that none waits for what another left running. */
async function measure(
  { prepare }: Call,
  scale: number,
  size: Settings['size'],
): Promise<Partial<CallTiming>> {
  const ended = new AbortController();
  const kept = <Part extends { destroy(): void }>(part: Part): Part => {
    ended.signal.addEventListener('abort', () => part.destroy());
    return part;
  };
  try {
    const call = await prepare(scale, {
      start: async (scene) =>
        kept(await createEngine({ canvas: new OffscreenCanvas(...size), scene })),
      sound() {
        const context = new AudioContext();
        kept({ destroy: () => void context.close() });
        const tone = new OscillatorNode(context);
        tone.start();
        return tone;
      },
      device: async () => kept(await requestDevice()),
    });
    return await timeCall(call);
  } catch (error) {
    return { error: messageOf(error) };
  } finally {
    ended.abort();
  }
}

/** Times, once at each size, every call whose name holds `only`. */
export async function benchCalls(only: string, say: (call: string) => void): Promise<CallsReport> {
  const adapter = await describeAdapter(navigator.gpu);
  const { size } = defaultSettings(adapter.software);
  const timings: CallTiming[] = [];
  for (const call of CALLS.filter(({ name }) => name.toLowerCase().includes(only.toLowerCase()))) {
    say(call.name);
    for (const scale of SCALES) {
      const input = `${(call.usual * scale).toLocaleString('en')} ${call.unit}`;
      timings.push({ call: call.name, input, scale, ...(await measure(call, scale, size)) });
    }
  }
  return { adapter, timings };
}
