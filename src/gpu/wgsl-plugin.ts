import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Plugin } from 'vite';
import type { ArrayInfo, StructInfo, TypeInfo } from 'wgsl_reflect';
// The package's main file is CommonJS inside an ES module package, which Node cannot load.
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import type { FieldLayout, Shader, StructLayout } from './shader.ts';
import { namesReached, withoutFunctions } from './wgsl-usage.ts';

const INCLUDE = /^#include "(.+)"$/gm;
const RESOURCE = /^var(?:<(?:uniform|storage)[^>]*>)? (\w+)/gm;
const NUMBER_CONSTANT = /^const (\w+)(?:: \w+)? = (-?[\d.]+(?:e-?\d+)?|0x[\da-f]+)[uif]?;/gm;

/** Expands `#include "relative/path.wgsl"` lines, each file once. */
function expand(source: string, path: string, included: Set<string>): string {
  return source.replace(INCLUDE, (_, relative: string) => {
    const file = resolve(dirname(path), relative);
    if (included.has(file)) return '';
    included.add(file);
    return expand(readFileSync(file, 'utf8'), file, included);
  });
}

function fieldType(type: TypeInfo): FieldLayout['type'] {
  if (type.isStruct) return structLayout(type as StructInfo);
  if (type.isArray) return fieldType((type as ArrayInfo).format);
  const name = type.getTypeName();
  if (/u32|\du$/.test(name)) return 'u32';
  return /i32|\di$/.test(name) ? 'i32' : 'f32';
}

function structLayout({ size, members }: StructInfo): StructLayout {
  return {
    size,
    fields: byName(members, ({ offset, type }) => ({ offset, type: fieldType(type) })),
  };
}

function byName<T extends { name: string }, U>(items: T[], map: (item: T) => U): Record<string, U> {
  return Object.fromEntries(items.map((item) => [item.name, map(item)]));
}

/**
 * Turns the WGSL at `path` into one module. Resources are declared without `@group` and
 * `@binding`: they are numbered here and bound by name, so that includes cannot collide.
 */
export function assembleShader(source: string, path: string, included = new Set([path])): Shader {
  const resources: string[] = [];
  const code = expand(source, path, included)
    .replace(/\/\/.*$/gm, '')
    .replace(
      RESOURCE,
      (declaration, name: string) =>
        `@group(0) @binding(${resources.push(name) - 1}) ${declaration}`,
    );
  const bindingsOf = (reached: Set<string>): Record<string, number> =>
    Object.fromEntries(
      resources.flatMap((name, binding) => (reached.has(name) ? [[name, binding]] : [])),
    );
  return {
    label: `${basename(dirname(path))}/${basename(path, '.wgsl')}`,
    code: code.replace(/\s*\n\s*/g, '\n'),
    structs: byName(new WgslReflect(withoutFunctions(code)).structs, structLayout),
    constants: Object.fromEntries(
      [...code.matchAll(NUMBER_CONSTANT)].map(([, name, value]) => [name, Number(value)]),
    ),
    bindings: Object.fromEntries(
      [...namesReached(code)].map(([entry, reached]) => [entry, bindingsOf(reached)]),
    ),
  };
}

/** Build time only: makes `.wgsl` files importable as a {@link Shader}. */
export function wgsl(): Plugin {
  return {
    name: 'swaywood-wgsl',
    transform(source, id) {
      if (!id.endsWith('.wgsl')) return;
      const included = new Set([resolve(id)]);
      const shader = assembleShader(source, id, included);
      for (const file of included) this.addWatchFile(file);
      return { code: `export default ${JSON.stringify(shader)};`, map: null, moduleType: 'js' };
    },
  };
}
