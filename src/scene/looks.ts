import type { Scene, SceneInput } from './schema.ts';

/** What each look changes in the schema's defaults. */
export const looks: Record<Scene['look'], SceneInput> = {
  dusk: {},
};
