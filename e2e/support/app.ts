import { PNG } from 'pngjs';
import { expect, waitForFrames } from './test.ts';

/** So little that a software GPU draws it quickly. */
const SMALL_SCENE = {
  forest: { count: 100, repeat: false, species: ['bare'] },
  quality: { detail: 0.1, antialias: false },
};

export function link(scene) {
  return `./#scene=${JSON.stringify(scene)}`;
}

export async function openApp(page, scene = {}) {
  await page.goto(link({ ...SMALL_SCENE, ...scene }));
  const body = page.locator('body');
  await expect(body).not.toHaveAttribute('data-state', 'loading');
  expect(await body.getAttribute('data-state'), await body.innerText()).toBe('running');
  await waitForFrames(page);
}

export async function chooseSong(page, file, title) {
  await page.locator('#file').setInputFiles(file);
  await expect(page.locator('#title')).toHaveText(title);
}

export async function pause(page) {
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
}

export async function position(page) {
  return Number(await page.getByRole('slider', { name: 'Position' }).inputValue());
}

/** What the canvas shows once nothing is left to draw, as RGBA bytes. */
export async function settledPicture(page) {
  await page.evaluate(async () => {
    for (let seen = -1; gpuWork.queued > 0 || gpuWork.frames.length !== seen;) {
      seen = gpuWork.frames.length;
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  });
  const style = 'body > :not(canvas) { display: none !important }';
  return PNG.sync.read(await page.screenshot({ style })).data;
}
