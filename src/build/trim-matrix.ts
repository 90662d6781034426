import type { Plugin } from 'vite';
import { readAll } from './files.ts';

const CALL = /\b(mat3|mat4|quat|vec2|vec3|vec4)[dn]?\.(\w+)/g;
// In the order in which the library defines them.
const KINDS = ['vec2', 'vec3', 'mat3', 'mat4', 'quat', 'vec4'];
const API = /^( {4}return \{)([\w\s,]+)(\};\n\})/gm;

/**
 * wgpu-matrix gives its functions as objects, which no bundler can thin. This takes from each the
 * functions that nothing calls by name, here or in the library, and the minifier drops their code.
 */
export function trimMatrix(): Plugin {
  return {
    name: 'swaywood-trim-matrix',
    apply: 'build',
    transform: {
      filter: { id: /wgpu-matrix\.module\.js$/ },
      handler(source) {
        const uncommented = source.replace(/\/\*[^]*?\*\/|\/\/.*/g, '');
        const calls = [uncommented, ...readAll('src', '.ts')].join().matchAll(CALL);
        const called = new Set([...calls].map(([, kind, name]) => `${kind}.${name}`));
        const kinds = [...KINDS];
        const code = source.replace(API, (_, start: string, names: string, end: string) => {
          const kind = kinds.shift();
          const kept = names.match(/\w+/g)?.filter((name) => called.has(`${kind}.${name}`));
          return `${start}${kept?.join()}${end}`;
        });
        if (kinds.length > 0)
          this.error('wgpu-matrix has changed its layout. Mend trim-matrix.ts.');
        return { code, map: null };
      },
    },
  };
}
