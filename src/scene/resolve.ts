import type * as z from 'zod/mini';
import { SwaywoodError } from '../errors.ts';
import { looks } from './looks.ts';
import { copyOf, isGroup } from './plain.ts';
import { sceneSchema, type Scene, type SceneInput } from './schema.ts';

/** What looks supply in place of their built-in values. */
export type Presets = Partial<Record<Scene['look'], SceneInput>>;

const MOST_FAULTS_TOLD = 5;

function merge(base: unknown, changes: unknown): unknown {
  if (changes === undefined) return base;
  if (!isGroup(base) || !isGroup(changes)) return copyOf(changes);
  const keys = Object.keys({ ...base, ...changes });
  return Object.fromEntries(keys.map((key) => [key, merge(base[key], changes[key])]));
}

/** `base` with `changes` laid over it. Groups merge; lists are replaced whole. */
export function mergeScenes(base: SceneInput, changes: SceneInput): SceneInput {
  return merge(base, changes) as SceneInput;
}

function describe(issue: z.core.$ZodIssue): string {
  const path = issue.path.join('.') || 'The scene';
  if (issue.code === 'unrecognized_keys') {
    return `${path} has no setting "${issue.keys[0].slice(0, 60)}". It must be ${issue.message}.`;
  }
  if (issue.input === undefined) return `${path} is missing. It must be ${issue.message}.`;
  const given = typeof issue.input === 'number' ? issue.input : JSON.stringify(issue.input);
  return `${path} must be ${issue.message}, not ${String(given).slice(0, 60)}.`;
}

/** `input` with its defaults filled in, or a refusal that names each fault by its path. */
export function parseWith<Schema extends z.ZodMiniType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, MOST_FAULTS_TOLD).map(describe);
  throw new SwaywoodError('invalid-scene', faults.join(' '));
}

/** The whole scene: what the user set, then what its look sets, then the defaults. */
export function resolveScene(input: SceneInput = {}, presets: Presets = {}): Scene {
  const { look } = parseWith(sceneSchema, input);
  return parseWith(sceneSchema, mergeScenes({ ...(presets[look] ?? looks[look]), look }, input));
}
