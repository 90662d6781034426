import { mergeScenes, readLink, SwaywoodError } from '../index.ts';
import type { ProjectInput, SceneInput } from '../index.ts';

const APP_SCENE: SceneInput = { forest: { repeat: true } };

export const NEW_PROJECT: ProjectInput = { settings: APP_SCENE };

const TYPED_PREFIX = '#scene=';

/** The settings in a URL's `#scene=<JSON>`, whether typed plainly or percent-encoded. */
function typedScene(hash: string): SceneInput {
  try {
    return JSON.parse(decodeURIComponent(hash.slice(TYPED_PREFIX.length))) as SceneInput;
  } catch (cause) {
    throw new SwaywoodError(
      'invalid-scene',
      'It is not valid JSON. Write it like #scene={"forest":{"count":5000}}.',
      { cause },
    );
  }
}

/** The project in a URL's hash, if it holds one: copied from the app, or typed as JSON. */
export async function linkedProject(hash: string): Promise<ProjectInput | undefined> {
  if (hash.startsWith(TYPED_PREFIX)) return { settings: mergeScenes(APP_SCENE, typedScene(hash)) };
  return (await readLink(hash))?.project;
}
