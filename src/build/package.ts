import { execFile } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { EnvironmentOptions, Plugin, Rolldown, UserConfig } from 'vite';
import { ROOT } from './files.ts';

const require = createRequire(import.meta.url);
const { peerDependencies } = require(join(ROOT, 'package.json')) as Record<string, object>;
// Everything else is bundled, so that a page needs no import map.
const PEERS = new RegExp(`^(${Object.keys(peerDependencies).join('|')})(/|$)`);

/** Whether the main entry imports a module, however indirectly, without `import()`. */
function isInitial(id: string, graph: Rolldown.ChunkingContext, seen = new Set([id])): boolean {
  const { importers = [] } = graph.getModuleInfo(id) ?? {};
  return importers.some(
    (next) =>
      next.endsWith('/src/index.ts') || (!seen.has(next) && isInitial(next, graph, seen.add(next))),
  );
}

const library: EnvironmentOptions = {
  consumer: 'client',
  build: {
    outDir: 'dist/lib',
    lib: { entry: { index: 'src/index.ts', three: 'src/three/index.ts' }, formats: ['es'] },
    target: 'es2023',
    rolldownOptions: {
      external: PEERS,
      // Vite would leave the spaces in, but a page without a bundler fetches these very files.
      output: {
        minify: true,
        comments: false,
        codeSplitting: {
          groups: [
            {
              name: (id, graph) =>
                isInitial(id, graph) ? (id.includes('wgsl-part:') ? 'shaders' : 'engine') : null,
              includeDependenciesRecursively: false,
            },
          ],
        },
      },
      preserveEntrySignatures: 'allow-extension',
    },
  },
};

const commands: EnvironmentOptions = {
  consumer: 'server',
  resolve: { noExternal: true },
  build: {
    outDir: 'dist/cli',
    assetsDir: '',
    rolldownOptions: { input: 'src/cli/swaywood.ts', external: PEERS },
  },
};

async function writeTypes(): Promise<void> {
  await rm(join(ROOT, 'dist/types'), { recursive: true, force: true });
  const tsc = [require.resolve('typescript/bin/tsc'), '-p', 'src/build/declarations.json'];
  await promisify(execFile)(process.execPath, tsc, { cwd: ROOT });
}

const MODES: Record<string, UserConfig> = {
  commands: { environments: { client: {}, commands }, builder: { sharedConfigBuild: true } },
  package: {
    environments: { client: {}, library, commands },
    builder: {
      sharedConfigBuild: true,
      async buildApp(builder) {
        const bundle = async (): Promise<void> => {
          for (const part of Object.values(builder.environments)) await builder.build(part);
        };
        await Promise.all([writeTypes(), bundle()]);
      },
    },
  },
};

/** `--mode package` builds all that is published; `--mode commands`, the app and the commands. */
export function packaging(): Plugin {
  return { name: 'swaywood-package', config: (_, { mode }) => MODES[mode] };
}
