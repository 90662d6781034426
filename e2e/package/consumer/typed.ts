import { createEngine, SwaywoodError, type Scene } from 'swaywood';
import { listSettings } from 'swaywood/settings';

export const paths: string[][] = listSettings().map(({ path }) => path);
const engine = await createEngine({ canvas: new OffscreenCanvas(1, 1), scene: { look: 'dusk' } });
export const radius: Scene['bend']['radius'] = engine.scene.bend.radius;
// @ts-expect-error A setting keeps its type.
await engine.update({ bend: { radius: 'wide' } });
// @ts-expect-error Only the looks that exist.
await engine.update({ look: 'midnight' });
// @ts-expect-error Only the codes that exist.
export const error = new SwaywoodError('unheard-of', '');
