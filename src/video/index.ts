import type { Engine } from '../engine/engine.ts';
import type { StillOptions, VideoOptions, VideoOutput } from './options.ts';

export type { ExportProgress, StillOptions, VideoOptions, VideoOutput } from './options.ts';

/** Writes a video of the engine's song, scene and performance, as they are now, to `output`. */
export function exportVideo(
  engine: Engine,
  options: VideoOptions & { output: VideoOutput },
): Promise<undefined>;
/** A video of the engine's song, scene and performance, as they are now. */
export function exportVideo(engine: Engine, options?: VideoOptions): Promise<Blob>;
export async function exportVideo(
  engine: Engine,
  options: VideoOptions = {},
): Promise<Blob | undefined> {
  const [snapshot, { filmVideo }] = await Promise.all([engine.snapshot(), import('./video.ts')]);
  return filmVideo(snapshot, options);
}

/** A PNG file of one frame: by default, the one at the playhead. */
export async function exportStill(engine: Engine, options: StillOptions = {}): Promise<Blob> {
  const { time } = engine;
  const [snapshot, { filmStill }] = await Promise.all([engine.snapshot(), import('./still.ts')]);
  return filmStill(snapshot, options, time);
}
