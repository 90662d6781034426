import { Timeline } from '../audio/timeline.ts';
import { requestDevice, type DeviceOptions } from '../gpu/device.ts';
import { Renderer } from '../renderer/renderer.ts';
import { LookCycle } from '../scene/look-cycle.ts';
import { mergeScenes } from '../scene/resolve.ts';
import type { SceneInput } from '../scene/schema.ts';
import { copySettings } from './copy-settings.ts';
import { Engine } from './engine.ts';
import { parseProject, type ProjectInput } from './project.ts';
import { Surface, type Canvas } from './surface.ts';

export interface EngineOptions extends DeviceOptions {
  canvas: Canvas;
  scene?: SceneInput;
  /** A whole project, such as `readScene` gives. `scene` is laid over its settings. */
  project?: ProjectInput;
  /**
   * Keeps a canvas element's pixels matched to its CSS size, which must then be set. Otherwise
   * frames have the canvas's own `width` and `height`.
   */
  autoResize?: boolean;
  /** False leaves a canvas element's pointer and keys alone. Otherwise they play the forest. */
  input?: boolean;
  /** Where keys are listened for, such as `window`. By default it is the canvas, once focused. */
  keysFrom?: EventTarget;
}

/** Grows the forest and readies the GPU. Nothing is drawn until `play` or `renderAt`. */
export async function createEngine(options: EngineOptions): Promise<Engine> {
  const { canvas, autoResize, input = true, keysFrom } = options;
  const { looks: saved, performance } = parseProject(copySettings(options.project ?? {}));
  const settings = mergeScenes(saved.settings, copySettings(options.scene ?? {}));
  const looks = new LookCycle(settings, saved.cues, saved.presets);
  const scene = looks.after(0);
  const device = await requestDevice(options);
  try {
    const surface = new Surface(device, canvas);
    const timeline = await Timeline.silent(device, scene);
    const renderer = await Renderer.create(device, scene, timeline);
    const element = 'clientWidth' in canvas ? canvas : undefined;
    const followed = autoResize ? element : undefined;
    const played = input && element ? { element, keysFrom } : undefined;
    const engine = new Engine({ device, surface, timeline, renderer, followed, played }, looks);
    engine.setPerformance(performance);
    return engine;
  } catch (error) {
    device.destroy();
    throw error;
  }
}
