import { defineConfig, type Plugin } from 'vitest/config';
import { wgsl } from './src/gpu/wgsl-plugin.ts';
import { player } from './src/player/plugin.ts';

const input = { app: 'index.html', bench: 'src/bench/index.html' };
/** The app and the benchmark, unless a build names another root. */
const pages: Plugin = {
  name: 'swaywood-pages',
  config: ({ root }) => (root ? {} : { build: { rolldownOptions: { input } } }),
};

export default defineConfig({
  base: './',
  plugins: [wgsl(), player(), pages],
  worker: { format: 'es' },
  // The scan does not follow workers, and a dependency found late reloads the page.
  optimizeDeps: { entries: [...Object.values(input), 'src/trees/import/worker.ts'] },
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
