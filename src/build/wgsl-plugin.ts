import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import type { Plugin } from 'vite';
import { ROOT } from './files.ts';
import { link, readShader, type UnlinkedShader } from './wgsl-assemble.ts';
import { declarationsOf } from './wgsl-declarations.ts';
import type { ShaderFile } from './wgsl-link.ts';

export { assembleShader } from './wgsl-assemble.ts';

const FILE = '\0wgsl-file:';
const LINKER = join(ROOT, 'src/build/wgsl-link.ts');

const quote = JSON.stringify;

// Those beside `<`, `>` and `-` stay, since they keep tokens apart.
const SPARE_SPACES =
  /(?<=[,:;{]) | (?=[{}])|(?<=[\w)\]]) (?=[*+/]?= |[*+/] )|(?<=[=*+/]) (?=[\w(])/g;

/** Saves 3% of the shaders' compressed size. */
function compacted(shader: UnlinkedShader): UnlinkedShader {
  const files = [...shader.files].map(([path, file]): [string, ShaderFile] => [
    path,
    { ...file, pieces: file.pieces.map((piece) => piece.replace(SPARE_SPACES, '')) },
  ]);
  return { ...shader, files: new Map(files) };
}

/**
 * Build time only: makes `.wgsl` files importable as a `Shader`. A bundle holds each file once, and
 * links a shader from its files when it is imported.
 */
export function wgsl(): Plugin {
  const modules = new Map<string, string>();

  function moduleOf([path, file]: [string, ShaderFile]): string {
    const code = `export default ${quote(file)};`;
    // A layout may depend on a constant of whichever shader includes the file.
    const hash = createHash('sha256').update(code).digest('hex').slice(0, 12);
    const id = `${FILE}${basename(path, '.wgsl')}-${hash}`;
    modules.set(id, code);
    return id;
  }

  function linkedOnImport({ label, files, bindings }: UnlinkedShader): string {
    const ids = [...files].map(moduleOf);
    const names = ids.map((_, i) => `file${i}`);
    return [
      `import { linkShader } from ${quote(LINKER)};`,
      ...ids.map((id, i) => `import ${names[i]} from ${quote(id)};`),
      `export default /* @__PURE__ */ linkShader(${quote(label)}, [${names.join()}], ${quote(bindings)});`,
    ].join('\n');
  }

  return {
    name: 'swaywood-wgsl',
    resolveId: { filter: { id: /wgsl-file:/ }, handler: (id) => id },
    load: { filter: { id: /wgsl-file:/ }, handler: (id) => modules.get(id) },
    transform: {
      filter: { id: /\.wgsl(\?declarations)?$/ },
      handler(source, id) {
        const [path, query] = id.split('?');
        // Declarations are read by other engines, and by their users.
        const shader = query ? readShader(source, path) : compacted(readShader(source, path));
        for (const file of shader.files.keys()) this.addWatchFile(file);
        const code =
          this.environment.mode === 'build' && !query
            ? linkedOnImport(shader)
            : `export default ${quote(query ? declarationsOf(link(shader)) : link(shader))};`;
        return { code, map: { mappings: '' }, moduleType: 'js' };
      },
    },
  };
}
