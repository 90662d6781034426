import { shortestTurn } from '../scene/easing.ts';
import { countUntil, insertInOrder, type Timed } from './keys.ts';
import {
  emptyPerformance,
  MAX_STEERS,
  type FlightKey,
  type Hold,
  type OrbitKey,
  type Performance,
  type Swipe,
} from './performance.ts';

/** No swipe is recorded as longer than this, in seconds: one that goes on becomes several. */
export const LONGEST_SWIPE = 10;
// In radians: less than a pixel at the radar's rim.
const SMALLEST_TURN = 0.002;

/** Ends `keys` with `key`: taking the controls replaces the rest of an earlier take. */
function takeOver<Key extends Timed>(keys: Key[], key: Key): void {
  keys.length = countUntil(keys, key.time);
  if (keys.at(-1)?.time === key.time) keys.pop();
  keys.push(key);
}

/** Adds what a player does to a performance. The playhead may jump in the middle of a gesture. */
export class Recorder {
  private data = emptyPerformance();
  private swipe?: Swipe;
  private hold?: Hold;

  get performance(): Performance {
    return this.data;
  }

  set performance(performance: Performance) {
    this.data = performance;
    this.swipe = this.hold = undefined;
  }

  /** The hold that has not been let go of. */
  get openHold(): Hold | undefined {
    return this.hold;
  }

  wave(time: number, tree: number): void {
    insertInOrder(this.data.waves, { time, tree });
  }

  /** Begins a swipe, or carries on the one begun. */
  swipeThrough(time: number, direction: [number, number, number]): void {
    const { swipe } = this;
    if (swipe && time >= (swipe.points.at(-1) as Timed).time && time < swipe.time + LONGEST_SWIPE) {
      swipe.points.push({ time, direction });
    } else {
      this.swipe = insertInOrder(this.data.swipes, { time, points: [{ time, direction }] });
    }
  }

  endSwipe(): void {
    this.swipe = undefined;
  }

  /** Begins a hold, or carries on the one begun. */
  aim(time: number, heading: number): void {
    if (!this.hold || time < this.hold.until) {
      this.hold = insertInOrder(this.data.holds, { time, until: time, aims: [{ time, heading }] });
    }
    const { aims } = this.hold;
    const last = aims[aims.length - 1];
    // Headings run on past a full turn, so that they can be interpolated.
    const turn = shortestTurn(heading - last.heading);
    if (Math.abs(turn) >= SMALLEST_TURN) takeOver(aims, { time, heading: last.heading + turn });
    this.hold.until = time;
  }

  /** Ends the hold, if there is one, and steers where it was last aimed unless `steers` is false. */
  letGo(steers: boolean): void {
    const { hold, data } = this;
    this.hold = undefined;
    if (!hold || !steers || data.steers.length >= MAX_STEERS) return;
    // A new list tells whatever was worked out from the old one that it is stale.
    data.steers = data.steers.filter(({ time }) => time !== hold.until);
    insertInOrder(data.steers, { ...hold.aims[hold.aims.length - 1], time: hold.until });
  }

  orbit(key: OrbitKey): void {
    takeOver(this.data.orbit, key);
  }

  fly(key: FlightKey): void {
    takeOver(this.data.flight, key);
  }
}
