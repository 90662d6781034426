/** In CSS pixels from the canvas's top left corner. */
export type Point = [x: number, y: number];

/** A press that has stayed in place for this many milliseconds is a hold. */
export const HOLD_MS = 350;
/** A press that has moved this many pixels before then is a swipe. Fingers tremble by less. */
export const SLOP = 10;
// Shorter steps would give a swipe a jittery direction.
const SWIPE_STEP = 4;

export interface GestureListener {
  tap(point: Point): void;
  swipe(from: Point, to: Point): void;
  /** At every `tick` and every move. */
  hold(from: Point, to: Point): void;
  /** A swipe or a hold is over. */
  end(wasCancelled: boolean): void;
}

/** Tells one pointer's taps, swipes and holds apart. A press is only ever one of them. */
export class Gestures {
  private press?: { kind?: 'swipe' | 'hold'; point: Point; since: number };

  constructor(private readonly listener: GestureListener) {}

  down(point: Point, now: number): void {
    this.cancel();
    this.press = { point, since: now };
  }

  move(point: Point, now: number): void {
    const { press } = this;
    if (!press) return;
    const from = press.point;
    const distance = Math.hypot(point[0] - from[0], point[1] - from[1]);
    if (now - press.since >= HOLD_MS) press.kind ??= 'hold';
    if (distance >= SLOP) press.kind ??= 'swipe';
    if (!press.kind || (press.kind === 'swipe' && distance < SWIPE_STEP)) return;
    press.point = point;
    this.listener[press.kind](from, point);
  }

  tick(now: number): void {
    if (this.press) this.move(this.press.point, now);
  }

  up(point: Point, now: number): void {
    this.move(point, now);
    const { press } = this;
    this.press = undefined;
    if (press?.kind) this.listener.end(false);
    else if (press) this.listener.tap(press.point);
  }

  cancel(): void {
    if (this.press?.kind) this.listener.end(true);
    this.press = undefined;
  }
}
