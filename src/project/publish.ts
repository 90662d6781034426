import type { Engine } from '../engine/engine.ts';
import { refuse } from '../errors.ts';
import { clamp } from '../scene/easing.ts';
import { saveScene } from './save.ts';

export const MAX_TITLE_LENGTH = 200;

export interface PublishOptions {
  /** Shown above the Play button; "Swaywood" unless given. */
  title?: string;
  /** The length of the poster's longer side, in pixels; 1280 unless given. */
  posterSize?: number;
}

function posterShape(engine: Engine, size: number): { width: number; height: number } {
  const { shape } = engine.scene.framing;
  const short = Math.round((size * 9) / 16);
  return {
    width: shape === '9:16' ? short : size,
    height: shape === '9:16' || shape === '1:1' ? size : short,
  };
}

/** A zip of a page that plays the song in the scene, for any static host. The playhead's frame is its poster. */
export async function publishScene(engine: Engine, options: PublishOptions = {}): Promise<Blob> {
  const { title = '', posterSize = 1280 } = options;
  if (typeof title !== 'string' || title.length > MAX_TITLE_LENGTH) {
    const message = `The title must be text of up to ${MAX_TITLE_LENGTH} characters.`;
    refuse(message);
  }
  const [snapshot, { packSite }] = await Promise.all([engine.snapshot(), import('./site.ts')]);
  const { project, song: source, scene, time, duration } = engine;
  if (!snapshot.song) {
    refuse('There is no song to publish. Load one first.');
  }
  // A frame from within a fade would make a black poster.
  const posterTime = Math.min(clamp(time, scene.fade.in, duration - scene.fade.out), duration);
  return packSite({
    title: title.trim() || 'Swaywood',
    scene: saveScene({ project, song: null }),
    snapshot,
    song: snapshot.song,
    songFile: source instanceof File ? source : undefined,
    poster: { ...posterShape(engine, posterSize), time: Math.max(posterTime, 0) },
  });
}
