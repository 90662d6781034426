// After a stall, held controls do not make up for more than this many seconds.
const LONGEST_TICK = 0.25;

/** Calls `tick` once a screen refresh between `start` and `stop`, for controls that are held. */
export class Ticker {
  private request?: number;
  private last = 0;

  constructor(
    private readonly tick: (seconds: number, now: number) => void,
    signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.stop());
  }

  start(): void {
    if (this.request !== undefined) return;
    this.last = performance.now();
    this.request = requestAnimationFrame(() => this.run());
  }

  stop(): void {
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    this.request = undefined;
  }

  private run(): void {
    const now = performance.now();
    const seconds = Math.min((now - this.last) / 1000, LONGEST_TICK);
    this.last = now;
    this.request = requestAnimationFrame(() => this.run());
    this.tick(seconds, now);
  }
}
