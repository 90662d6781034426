import type { Progress } from '../performance/direction.ts';
import { keyAt } from '../performance/keys.ts';
import type { FlightKey, OrbitKey, Performance } from '../performance/performance.ts';
import { clamp, shortestTurn } from '../scene/easing.ts';
import type { Scene } from '../scene/schema.ts';
import { direction, type CameraPose } from './camera.ts';
import type { Waypoint } from './planner.ts';

const [LOWEST, HIGHEST] = [0.5, 5000];
const STEEPEST = 1.5;
const FLATTEST_ORBIT = 0.05;
const MOST_DOUBLINGS = 4;
// Flight is twice as fast at this height, in metres, so that the ground slides by as readily.
const DOUBLE_SPEED_HEIGHT = 40;
const NO_ORBIT: OrbitKey = { time: 0, turn: 0, tilt: 0, zoom: 0 };

/** A move of the camera by hand: radians to the right and up, and seconds' worth of going forward. */
export interface Nudge {
  turn?: number;
  tilt?: number;
  advance?: number;
}

function orbitPose(
  camera: Scene['camera'],
  centre: Waypoint,
  key: OrbitKey,
  circled: number,
): CameraPose {
  const heading = key.turn + circled;
  const pitch = -clamp(camera.orbitTilt - key.tilt, FLATTEST_ORBIT, STEEPEST);
  const [x, y, z] = direction(heading, pitch).map((v) => v * camera.orbitDistance * 2 ** key.zoom);
  return { x: centre.x - x, height: camera.height - y, z: centre.z - z, heading, pitch };
}

/** What the cameras follow at one time. */
export interface Subject {
  time: number;
  scene: Scene;
  traveller: Waypoint;
  progress: Progress;
}

type Mode = Scene['camera']['mode'];

/** Free flight travels the path until it is first moved. */
function poseOf(mode: Mode, subject: Subject, { orbit, flight }: Performance): CameraPose {
  const { time, scene, traveller, progress } = subject;
  if (mode === 'orbit') {
    return orbitPose(scene.camera, traveller, keyAt(orbit, time) ?? NO_ORBIT, progress.circled);
  }
  const { x, z, heading, height, pitch } = {
    ...scene.camera,
    ...traveller,
    ...(mode === 'fly' && keyAt(flight, time)),
  };
  return { x, height, z, heading, pitch };
}

/** The camera of the scene's mode, or on its way from one mode's to another's. */
export function cameraAt(
  subject: Subject,
  performance: Performance,
  subjectAt: (time: number) => Subject,
): CameraPose {
  const { cameras, since } = subject.progress;
  const modes = (Object.keys(cameras) as Mode[]).filter((mode) => cameras[mode] > 0);
  if (modes.length === 1) return poseOf(modes[0], subject, performance);
  const start = subjectAt(since);
  const startHeadings = modes.map((mode) => poseOf(mode, start, performance).heading);
  const blended = { x: 0, height: 0, z: 0, heading: 0, pitch: 0 };
  modes.forEach((mode, i) => {
    const pose = poseOf(mode, subject, performance);
    // The short way round is chosen once, at the start, or it could change sides half way.
    const apart = startHeadings[i] - startHeadings[0];
    pose.heading -= apart - shortestTurn(apart);
    for (const key of Object.keys(pose) as (keyof CameraPose)[]) {
      blended[key] += cameras[mode] * pose[key];
    }
  });
  return blended;
}

export function nudgedOrbit(
  { camera }: Scene,
  keys: readonly OrbitKey[],
  time: number,
  { turn = 0, tilt = 0, advance = 0 }: Nudge,
): OrbitKey {
  const key = keyAt(keys, time) ?? NO_ORBIT;
  return {
    time,
    turn: key.turn + turn,
    tilt: clamp(key.tilt + tilt, camera.orbitTilt - STEEPEST, camera.orbitTilt - FLATTEST_ORBIT),
    zoom: clamp(key.zoom - advance, -MOST_DOUBLINGS, MOST_DOUBLINGS),
  };
}

export function nudgedFlight(
  { camera }: Scene,
  pose: CameraPose,
  time: number,
  { turn = 0, tilt = 0, advance = 0 }: Nudge,
): FlightKey {
  const heading = pose.heading + turn;
  const pitch = clamp(pose.pitch + tilt, -STEEPEST, STEEPEST);
  const metres = advance * camera.flightSpeed * (1 + pose.height / DOUBLE_SPEED_HEIGHT);
  const [x, y, z] = direction(heading, pitch).map((part) => part * metres);
  const height = clamp(pose.height + y, LOWEST, HIGHEST);
  return { time, x: pose.x + x, height, z: pose.z + z, heading, pitch };
}
