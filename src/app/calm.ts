import type { ProjectInput, SceneInput } from '../index.ts';
import { mergeScenes } from '../scene/resolve.ts';

const CALM_SWAY = { amplitude: 0.006, gusts: 0.005, branches: 0.02, leaves: 0.008 };
const CALM_CUE: SceneInput = {
  camera: { speed: 0.3, orbitSpeed: 0.005 },
  steering: { speed: 2 },
  cubes: { speed: 2 },
  sway: CALM_SWAY,
};

/** For people who ask their system for less motion. */
export const CALM_SCENE = mergeScenes(CALM_CUE, { sway: { maxSpeed: 2 } });

export function prefersCalm(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

/** `project` with little motion, whatever it and its cues ask for. */
export function calmDown(project: ProjectInput): ProjectInput {
  return {
    ...project,
    settings: mergeScenes(project.settings ?? {}, CALM_SCENE),
    cues: project.cues?.map((cue) => ({ ...cue, set: mergeScenes(cue.set, CALM_CUE) })),
  };
}
