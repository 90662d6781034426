import type { Shader } from '../gpu/shader.ts';
import { INPUTS_LAYOUT } from './inputs.ts';

const NAME = /\b(?:fn|struct|const|override|alias|var(?:<[^>]*>)?)\s+(\w+)/;
const MENTION = /(?<![.\w@])[a-z_]\w*/gi;
const LOCAL = /\b(?:let|var|const) (\w+)|(\w+):/g;

/** A module's top-level declarations, by name. */
function declarationsOf(code: string): Map<string, string> {
  const declarations = new Map<string, string>();
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of code.matchAll(/[{};]/g)) {
    depth += Number(mark === '{') - Number(mark === '}');
    if (depth > 0) continue;
    const text = code.slice(start, index + 1).trim();
    const name = NAME.exec(text)?.[1];
    if (name) declarations.set(name, text);
    start = index + 1;
  }
  return declarations;
}

/** The resources for `embed` of a host that holds the `Inputs` struct in `inputs`. */
export function inputsAt(inputs: string): Record<string, string> {
  const names = Object.keys(INPUTS_LAYOUT.fields);
  return Object.fromEntries(names.map((name) => [name, `${inputs}.${name}`]));
}

/**
 * The declarations that `roots` need, by name, for another engine's shader. That engine declares
 * the buffers, so each of the shader's resources is replaced by its expression in `resources`.
 */
export function embed(
  shader: Shader,
  roots: string[],
  resources: Record<string, string>,
): Map<string, string> {
  const declarations = declarationsOf(shader.code);
  const needed = new Map<string, string>();
  const queue = new Set(roots);
  for (const name of queue) {
    const text = declarations.get(name);
    if (text === undefined) throw new Error(`${shader.label} declares no "${name}".`);
    if (text.startsWith('@group')) throw new Error(`The host must supply the resource "${name}".`);
    const locals = new Set([...text.matchAll(LOCAL)].map((match) => match[1] ?? match[2]));
    const rewritten = text.replace(MENTION, (mention) => {
      if (locals.has(mention) || !declarations.has(mention)) return mention;
      if (!(mention in resources)) queue.add(mention);
      return resources[mention] ?? mention;
    });
    needed.set(name, rewritten);
  }
  return needed;
}
