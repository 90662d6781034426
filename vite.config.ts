import { defineConfig, mergeConfig, type Plugin } from 'vitest/config';
import { bundling } from './src/build/bundling.ts';
import { packaging } from './src/build/package.ts';
import { player } from './src/player/plugin.ts';

const input = { app: 'index.html', bench: 'src/bench/index.html' };
const app = { outDir: 'dist/app', rolldownOptions: { input }, chunkSizeWarningLimit: Infinity };
/** The app and the benchmark, unless a build names another root or folder. */
const pages: Plugin = {
  name: 'swaywood-pages',
  config: ({ root, build }) =>
    root
      ? {}
      : { environments: { client: { build: { ...app, outDir: build?.outDir ?? app.outDir } } } },
};

export default mergeConfig(
  bundling(),
  defineConfig({
    plugins: [player(), pages, packaging()],
    // The scan does not follow workers, and a dependency found late reloads the page.
    optimizeDeps: { entries: [...Object.values(input), 'src/trees/import/worker.ts'] },
    test: {
      include: ['tests/**/*.test.ts'],
      setupFiles: ['tests/support/setup.ts'],
      testTimeout: 120_000,
      hookTimeout: 120_000,
    },
  }),
);
