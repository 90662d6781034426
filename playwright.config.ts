import { defineConfig } from '@playwright/test';
import { findChromium, SWIFTSHADER_FLAGS } from './src/cli/chromium.ts';

const OFFLINE_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const sites = [
  { name: 'app', port: 4183, vite: '' },
  {
    name: 'library',
    port: 4184,
    vite: 'e2e/library --config vite.config.ts --outDir ../../node_modules/.cache/library-page',
  },
];

export default defineConfig({
  // The software GPU takes every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: 'list',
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
