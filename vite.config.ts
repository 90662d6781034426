import { defineConfig } from 'vitest/config';
import { wgsl } from './src/gpu/wgsl-plugin.ts';

export default defineConfig({
  base: './',
  plugins: [wgsl()],
  build: { rolldownOptions: { input: { app: 'index.html', bench: 'src/bench/index.html' } } },
  worker: { format: 'es' },
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
