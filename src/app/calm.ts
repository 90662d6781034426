import type { CueInput, Engine, ProjectInput, SceneInput } from '../index.ts';
import { isSame, pathsIn } from '../scene/plain.ts';
import { mergeScenes } from '../scene/resolve.ts';
import { changeAt, valueAt, withoutPreset } from './edits.ts';
import { showMessage, showProblem } from './messages.ts';

/** For people who ask their system for less motion. */
const CALM_SCENE: SceneInput = {
  camera: { speed: 0.3, orbitSpeed: 0.005 },
  steering: { speed: 2 },
  cubes: { speed: 2 },
  sway: { amplitude: 0.006, maxSpeed: 2, gusts: 0.005, branches: 0.02, leaves: 0.008 },
};

export function prefersCalm(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

function calmCue(cue: CueInput): CueInput {
  const paths = pathsIn(CALM_SCENE).filter((path) => valueAt(cue.set, path) !== undefined);
  const changes = paths.map((path) => changeAt(path, valueAt(CALM_SCENE, path)));
  return { ...cue, set: changes.reduce(mergeScenes, cue.set) };
}

/** `project` with little motion, whatever it and its cues ask for. */
export function calmDown(project: ProjectInput): ProjectInput {
  const settings = mergeScenes(project.settings ?? {}, CALM_SCENE);
  return { ...project, settings, cues: project.cues?.map(calmCue) };
}

/** Gives back what `calmDown` took from `original`, wherever it has not been edited since. */
export function withFullMotion(project: ProjectInput, original: ProjectInput): ProjectInput {
  const edits = withoutPreset(project.settings ?? {}, CALM_SCENE);
  return {
    ...project,
    settings: mergeScenes(original.settings ?? {}, edits),
    cues: project.cues?.map(
      (cue) => original.cues?.find((own) => isSame(calmCue(own), cue)) ?? cue,
    ),
  };
}

/** Says that `original` has been calmed down, and offers to undo that. */
export function explainCalm(engine: Engine, original: ProjectInput): void {
  showMessage('The forest is calm because your system asks for reduced motion.', {
    name: 'Full motion',
    run: () => void engine.setProject(withFullMotion(engine.project, original)).catch(showProblem),
  });
}
