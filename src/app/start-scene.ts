import { mergeScenes, SwaywoodError, type SceneInput } from '../index.ts';

export const APP_SCENE: SceneInput = { forest: { repeat: true } };

/** For people who ask their system for less motion. */
export const CALM_SCENE: SceneInput = {
  camera: { speed: 0.3, orbitSpeed: 0.005 },
  steering: { speed: 2 },
  cubes: { speed: 2 },
  sway: { amplitude: 0.006, maxSpeed: 2, gusts: 0.005, branches: 0.02, leaves: 0.008 },
};

const LINK_PREFIX = '#scene=';

/** The settings in a URL's `#scene=<JSON>`, whether typed plainly or percent-encoded. */
export function linkedScene(hash: string): SceneInput {
  if (!hash.startsWith(LINK_PREFIX)) return {};
  try {
    return JSON.parse(decodeURIComponent(hash.slice(LINK_PREFIX.length))) as SceneInput;
  } catch (cause) {
    throw new SwaywoodError(
      'invalid-scene',
      'It is not valid JSON. Write it like #scene={"forest":{"count":5000}}.',
      { cause },
    );
  }
}

export function startScene(calm: boolean, linked: SceneInput = {}): SceneInput {
  return mergeScenes(mergeScenes(APP_SCENE, linked), calm ? CALM_SCENE : {});
}
