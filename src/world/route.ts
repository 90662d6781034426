import { mix, smoothstep } from '../scene/easing.ts';
import { LOOK_AHEAD, LOOK_BEHIND } from './camera.ts';
import type { Path } from './path.ts';
import { alongArc, STEP, type Waypoint } from './planner.ts';
import { bearing, type Spot } from './trunks.ts';

// Among the trees the camera looks along a shorter chord than on the path.
const [NEAR_AHEAD, NEAR_BEHIND] = [9, 2];
// The metres in which what is left between a detour's end and the path's middle is closed.
const MERGE_LENGTH = 12;

/** A detour through the trees, which may be empty, and then the path for ever. */
export class Route {
  /** Of the detour, in metres. */
  readonly length: number;

  constructor(
    private readonly path: Path,
    private readonly detour: readonly Waypoint[] = [],
  ) {
    this.length = STEP * Math.max(detour.length - 1, 0);
  }

  /** The place after `metres`. On the path, they are measured along its axis. */
  at(metres: number): Spot {
    const { path, detour, length } = this;
    if (detour.length === 0) return { x: path.x(-metres), z: -metres };
    if (metres < 0) return alongArc(detour[0], metres, 0);
    if (metres < length) {
      const index = Math.floor(metres / STEP);
      const share = metres / STEP - index;
      const turn = detour[index + 1].heading - detour[index].heading;
      return alongArc(detour[index], share * STEP, share * turn);
    }
    const end = detour[detour.length - 1];
    const z = end.z - (metres - length);
    const aside = (end.x - path.x(end.z)) * smoothstep(MERGE_LENGTH, 0, metres - length);
    return { x: path.x(z) + aside, z };
  }

  /** The way that the route runs after `metres`. */
  courseAt(metres: number): number {
    return bearing(this.at(metres), this.at(metres + 0.01));
  }

  /** The way that a camera on it looks, which is steadier. */
  gazeAt(metres: number): number {
    const onPath = this.length === 0 ? 1 : smoothstep(-5, 25, metres - this.length);
    return bearing(
      this.at(metres - mix(NEAR_BEHIND, LOOK_BEHIND, onPath)),
      this.at(metres + mix(NEAR_AHEAD, LOOK_AHEAD, onPath)),
    );
  }
}
