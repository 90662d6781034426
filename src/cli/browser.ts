import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from '@playwright/test';
import type { Remote } from '../bench/page/remote.ts';
import type { Report } from '../bench/report.ts';
import type { Host, PictureName } from '../bench/session.ts';
import type { Settings } from '../bench/settings.ts';
import { SwaywoodError } from '../errors.ts';
import { findChromium, SWIFTSHADER_FLAGS } from './chromium.ts';

const PAGE = 'src/bench/index.html';
const GPU_FLAGS = [
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  '--enable-unsafe-webgpu',
  // Unrounded timestamps, and the adapter's full name.
  '--enable-webgpu-developer-features',
];

type Listeners = Omit<Host, 'gpu' | 'platform'>;

async function hasGpu(page: Page): Promise<boolean> {
  return page.evaluate(async () => {
    const adapter = await navigator.gpu?.requestAdapter();
    return Boolean(adapter && !adapter.info.isFallbackAdapter);
  });
}

/** Pictures cross from the page as base64. */
async function runOn(page: Page, host: Listeners, settings: Partial<Settings>): Promise<Report> {
  const remote: Remote = {
    progress: (message, done) => host.onProgress?.(message, done),
    report: async (report) => host.onReport?.(report),
    picture: async (name: PictureName, width, height, bytes) =>
      host.onPicture?.(name, {
        width,
        height,
        data: new Uint8ClampedArray(Buffer.from(bytes, 'base64')),
      }),
    async getReference(key) {
      const bytes = await host.cache?.get(key);
      return bytes && Buffer.from(bytes).toString('base64');
    },
    setReference: async (key, bytes) => host.cache?.set(key, Buffer.from(bytes, 'base64')),
  };
  await page.exposeFunction('callHost', (name: keyof Remote, ...args: never[]) =>
    (remote[name] as (...args: never[]) => unknown)(...args),
  );
  const wantsPictures = Boolean(host.onPicture);
  return page.evaluate((job) => window.runRemotely(job), { settings, wantsPictures });
}

/** Builds the benchmark's page and runs it in headless Chromium: on the GPU, or else in software. */
export async function runInBrowser(host: Listeners, settings: Partial<Settings>): Promise<Report> {
  const executablePath = findChromium();
  if (!executablePath) {
    const message = 'No Chromium or Chrome was found. Install one, or set CHROMIUM_PATH.';
    throw new SwaywoodError('no-webgpu', message);
  }
  // Loaded here, so that a bundle of the command line runs without them.
  const { chromium } = await import('@playwright/test');
  const { build, preview } = await import('vite');
  const outDir = await mkdtemp(join(tmpdir(), 'swaywood-bench-'));
  const config = { logLevel: 'error', build: { outDir } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  let browser: Browser | undefined;
  const open = async (args: string[]): Promise<Page> => {
    await browser?.close();
    browser = await chromium.launch({ executablePath, args });
    const page = await browser.newPage();
    await page.goto(`${server.resolvedUrls?.local[0]}${PAGE}`);
    return page;
  };
  try {
    const page = await open(GPU_FLAGS);
    return await runOn((await hasGpu(page)) ? page : await open(SWIFTSHADER_FLAGS), host, settings);
  } finally {
    await browser?.close();
    await server.close();
    await rm(outDir, { recursive: true });
  }
}
