import type * as z from 'zod/mini';
import { SwaywoodError } from '../errors.ts';
import { looks } from './looks.ts';
import { sceneSchema, type Scene, type SceneInput } from './schema.ts';

function isGroup(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function merge(base: unknown, changes: unknown): unknown {
  if (changes === undefined) return base;
  if (!isGroup(base) || !isGroup(changes)) return structuredClone(changes);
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
    return `${path} has no setting "${issue.keys[0]}". It must be ${issue.message}.`;
  }
  const given = typeof issue.input === 'number' ? issue.input : JSON.stringify(issue.input);
  return `${path} must be ${issue.message}, not ${String(given).slice(0, 60)}.`;
}

function parse(input: SceneInput): Scene {
  const result = sceneSchema.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  throw new SwaywoodError('invalid-scene', result.error.issues.map(describe).join(' '));
}

/** The whole scene: what the user set, then what its look sets, then the defaults. */
export function resolveScene(input: SceneInput = {}): Scene {
  return parse(mergeScenes(looks[parse(input).look], input));
}
