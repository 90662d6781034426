import * as z from 'zod/mini';
import type { Engine } from '../engine/engine.ts';
import { parseProject, projectFields } from '../engine/project.ts';
import type { Project, ProjectInput } from '../engine/project.ts';
import { SwaywoodError } from '../errors.ts';
import { LOOK_NAMES } from '../scene/look-cycle.ts';
import { isGroup } from '../scene/plain.ts';
import { parseWith, resolveScene } from '../scene/resolve.ts';
import { fields } from '../scene/sections/species.ts';
import { integer } from '../scene/settings.ts';
import {
  asSaved,
  builtInRecipes,
  checkModels,
  mapSpecies,
  recipesSchema,
  wholeSpecies,
} from './trees.ts';
import type { Recipes } from './trees.ts';

/** Raise it whenever a setting is added or changed, so that older releases say why they refuse. */
export const SCENE_VERSION = 1;
/** About the longest text that a browser holds, so whatever could be saved can be opened. */
export const MAX_FILE_BYTES = 500_000_000;

const text = z.string({ error: 'text' });
export const fileFields = {
  $schema: z.optional(text),
  version: integer(1, [1, SCENE_VERSION], 'The version of the format.').def.innerType,
  song: z.optional(text),
  ...projectFields,
  builtInTrees: z.optional(recipesSchema),
};
const fileSchema = fields(fileFields);

/** What a scene file or a link holds. */
export interface SavedScene {
  project: ProjectInput;
  /** The name of the song's file, if there was one. The song itself is not in a scene. */
  song?: string;
}

type SceneFile = Project & { version: number; song?: string; builtInTrees: Recipes };

/** A project with every value that it now takes from a look or a default written out. */
export function toFile(project: Project, song?: string): SceneFile {
  const looks = LOOK_NAMES.map((look) => [look, resolveScene({ look }, project.looks)] as const);
  const whole = mapSpecies({ ...project, looks: Object.fromEntries(looks) }, wholeSpecies);
  const settings = { look: resolveScene(project.settings).look, ...whole.settings };
  return { version: SCENE_VERSION, song, ...whole, settings, builtInTrees: builtInRecipes() };
}

export function fromFile(data: unknown): SavedScene {
  if (!isGroup(data) || data.version === undefined) {
    throw new SwaywoodError(
      'invalid-scene',
      'This is not a Swaywood scene: it has no "version". A scene is written like {"version": 1, "settings": {"look": "neon"}}.',
    );
  }
  if (Number.isInteger(data.version) && Number(data.version) > SCENE_VERSION) {
    throw new SwaywoodError(
      'newer-version',
      `This scene has format version ${String(data.version)}, and this Swaywood reads up to ${SCENE_VERSION}. Open it in a newer Swaywood.`,
    );
  }
  const { song, builtInTrees = {} } = parseWith(fileSchema, data);
  const { settings, cues, performance, looks } = data as ProjectInput;
  const project = mapSpecies({ settings, cues, performance, looks }, (species) =>
    asSaved(species, builtInTrees),
  );
  parseProject(project);
  return { project, song };
}

/** Indented for editing by hand, but with each recorded gesture on one line. */
function format({ performance, ...file }: SceneFile): string {
  const tracks = Object.entries(performance).map(([name, track]) => {
    if (!Array.isArray(track) || !track.length) return `    "${name}": ${JSON.stringify(track)}`;
    const lines = track.map((entry) => `      ${JSON.stringify(entry)}`);
    return `    "${name}": [\n${lines.join(',\n')}\n    ]`;
  });
  const opening = JSON.stringify(file, null, 2).slice(0, -'\n}'.length);
  return `${opening},\n  "performance": {\n${tracks.join(',\n')}\n  }\n}\n`;
}

/** The text of a scene file: every value, with the trees, the cues and the performance. */
export function saveScene({ project, song }: Pick<Engine, 'project' | 'song'>): string {
  return format(toFile(project, song instanceof File ? song.name : undefined));
}

/** Reads and checks a scene file, or its text. It fetches nothing. */
export async function readScene(source: Blob | string): Promise<SavedScene> {
  const { parseJson, readText } = await import('./json.ts');
  if (typeof source === 'string') {
    const saved = fromFile(parseJson(source));
    await checkModels(saved.project);
    return saved;
  }
  if (!(source instanceof Blob)) {
    throw new SwaywoodError('invalid-argument', 'A scene must be given as a file, or as its text.');
  }
  if (source.size > MAX_FILE_BYTES) {
    const message = `A scene file may have ${MAX_FILE_BYTES / 1e6} MB, and this one has more. Choose the .json file that was saved.`;
    throw new SwaywoodError('scene-too-large', message);
  }
  return readScene(await readText(source));
}

/** Replaces the engine's project by a scene file's. A refused file changes nothing. */
export async function openScene(engine: Engine, source: Blob | string): Promise<SavedScene> {
  const saved = await readScene(source);
  await engine.setProject(saved.project);
  return saved;
}
