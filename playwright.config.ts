import { defineConfig } from '@playwright/test';
import { findChromium, SWIFTSHADER_FLAGS } from './src/cli/chromium.ts';

const OFFLINE_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

// Runs with different values of E2E_PORT share no port and no folder, so they can go at once.
const PORT = Number(process.env.E2E_PORT ?? 4183);
const CACHE = `node_modules/.cache/e2e-${PORT}`;

const sites = [
  { name: 'app', port: PORT, vite: `--outDir ${CACHE}/app` },
  {
    name: 'library',
    port: PORT + 1,
    vite: `e2e/library --config vite.config.ts --outDir ../../${CACHE}/library`,
  },
];

export default defineConfig({
  // The software GPU takes every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: 'list',
  outputDir: `test-results/${PORT}`,
  use: {
    viewport: { width: 360, height: 240 },
    launchOptions: {
      executablePath: findChromium(),
      args: [...SWIFTSHADER_FLAGS, ...OFFLINE_FLAGS],
    },
  },
  projects: sites.map(({ name, port }) => ({
    name,
    testDir: `e2e/${name}`,
    use: { baseURL: `http://127.0.0.1:${port}` },
  })),
  webServer: sites.map(({ port, vite }) => ({
    command: `vite build ${vite} --emptyOutDir --logLevel error && vite preview ${vite} --host 127.0.0.1 --port ${port} --strictPort`,
    url: `http://127.0.0.1:${port}`,
  })),
});
