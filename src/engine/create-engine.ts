import { Timeline } from '../audio/timeline.ts';
import { requestDevice, type DeviceOptions } from '../gpu/device.ts';
import { Renderer } from '../renderer/renderer.ts';
import { resolveScene } from '../scene/resolve.ts';
import type { SceneInput } from '../scene/schema.ts';
import { copySettings } from './copy-settings.ts';
import { Engine } from './engine.ts';
import { Surface, type Canvas } from './surface.ts';

export interface EngineOptions extends DeviceOptions {
  canvas: Canvas;
  scene?: SceneInput;
  /**
   * Keeps a canvas element's pixels matched to its CSS size, which must then be set. Otherwise
   * frames have the canvas's own `width` and `height`.
   */
  autoResize?: boolean;
}

/** Grows the forest and readies the GPU. Nothing is drawn until `play` or `renderAt`. */
export async function createEngine(options: EngineOptions): Promise<Engine> {
  const { canvas, autoResize } = options;
  const settings = copySettings(options.scene ?? {});
  const scene = resolveScene(settings);
  const device = await requestDevice(options);
  try {
    const surface = new Surface(device, canvas);
    const timeline = await Timeline.create(device, scene);
    const renderer = await Renderer.create(device, scene, timeline);
    const followed = autoResize && 'clientWidth' in canvas ? canvas : undefined;
    return new Engine({ device, surface, timeline, renderer, followed }, { settings, scene });
  } catch (error) {
    device.destroy();
    throw error;
  }
}
