import { describe, expect, test, vi } from 'vitest';
import { gatherEdits, withoutPreset } from '../../src/app/edits.ts';
import { formatName, formatTime } from '../../src/app/format.ts';
import { CALM_SCENE, linkedScene, startScene } from '../../src/app/start-scene.ts';
import { resolveScene } from '../../src/index.ts';

test('times and names read as people write them', () => {
  expect([0, 59.99, 187, 3723].map(formatTime)).toEqual(['0:00', '0:59', '3:07', '1:02:03']);
  expect(formatName('fieldOfView')).toBe('Field of view');
});

describe('the scene in a link', () => {
  const scene = { sun: { colour: '#ffeedd' }, forest: { count: 5 } };

  test('is read as typed, as a browser rewrites it, and fully encoded', () => {
    const typed = `#scene=${JSON.stringify(scene, null, 1).replaceAll('\n', '')}`;
    const encoded = `#scene=${encodeURIComponent(JSON.stringify(scene))}`;
    for (const hash of [typed, new URL(`http://localhost/${typed}`).hash, encoded]) {
      expect(linkedScene(hash)).toEqual(scene);
    }
  });

  test('is empty without one, and refused when broken', () => {
    expect(linkedScene('#top')).toEqual({});
    for (const hash of ['#scene={forest', '#scene=%']) {
      expect(() => linkedScene(hash)).toThrow(/not valid JSON\. Write it like/);
    }
  });
});

describe('reduced motion', () => {
  test('cuts travel and sway to a third or less, whatever a link asks', () => {
    const usual = resolveScene(startScene(false));
    const calm = resolveScene(startScene(true, { camera: { speed: 100 } }));
    expect(calm.forest.repeat).toBe(true);
    expect(calm.camera.speed).toBeLessThanOrEqual(usual.camera.speed / 3);
    expect(calm.sway.amplitude).toBeLessThanOrEqual(usual.sway.amplitude / 3);
  });

  test('can be undone without losing later edits', () => {
    const edited = { ...startScene(true), camera: { speed: 7, height: 30 } };
    expect(resolveScene(withoutPreset(edited, CALM_SCENE))).toEqual(
      resolveScene(startScene(false, { camera: edited.camera })),
    );
  });
});

test('edits made while one is applied are gathered into the next', async () => {
  const apply = vi.fn(async () => {});
  await new Promise((settled) => {
    const edits = gatherEdits(apply, settled);
    for (const flat of [1, 2, 3]) edits.add({ bend: { flat } });
    edits.add({ bend: { radius: 99 } });
  });
  expect(apply.mock.calls).toEqual([[{ bend: { flat: 1 } }], [{ bend: { flat: 3, radius: 99 } }]]);
});
