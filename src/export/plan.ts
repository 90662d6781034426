import { refuse } from '../core/errors.ts';
import type { Engine } from '../engine/engine.ts';
import { chooseExcerpt, chooseLoop, withoutMusic, type Outline, type Range } from './excerpt.ts';
import type { PictureOptions, StillOptions, VideoOptions } from './options.ts';
import { videoPresets, type VideoPreset } from './presets.ts';
import { clamp } from '../scene/easing.ts';

export type PicturePlan = Required<Omit<PictureOptions, 'signal'>>;

/** A video's options with every default filled in, and what follows from them. */
export interface VideoPlan extends Required<
  Omit<VideoOptions, 'signal' | 'output' | 'onProgress'>
> {
  frames: number;
  /** In bits a second; 0 for a silent video. */
  soundBitrate: number;
  /** About how large the file will be. */
  bytes: number;
}

// The largest frame of H.264's level 5.2.
const MAX_PIXELS = 4096 * 2304;
// WebGPU's default limit on a texture's side.
const MAX_DRAWN_SIDE = 8192;
// The most that H.264's level 5.2 allows; few players and hardware encoders go beyond it.
const MAX_DEFAULT_BITRATE = 240_000_000;
const MAX_OPUS_BITRATE = 256_000;
const PRESET_FPS = 30;
// More pixels, or frames, are more alike, so each needs fewer bits.
const BITRATE_EXPONENT = 0.75;
// Encoders miss their target by a few percent, so it stays this far under a service's limit.
const HEADROOM = 0.92;
// The sound's fades, in seconds, where a preset has cut into the song.
const CUT_FADES = { fadeIn: 0.1, fadeOut: 2 };

function planPicture(options: PictureOptions, preset: VideoPreset): PicturePlan {
  const { width = preset.width, height = preset.height, supersampling = 1 } = options;
  if (width * height > MAX_PIXELS) {
    refuse(`${width} × ${height} is more than 4K. Use no more pixels than 4096 × 2304.`);
  }
  const most = Math.floor(MAX_DRAWN_SIDE / Math.max(width, height));
  if (supersampling > most)
    refuse(`At ${width} × ${height}, use supersampling of ${most} or less.`);
  return { width, height, supersampling };
}

export function planStill(options: StillOptions, playhead: number): PicturePlan & { time: number } {
  return { ...planPicture(options, videoPresets.youtube), time: options.time ?? playhead };
}

/** 23.976, 29.97 and 59.94 are names for a whole rate times 1000/1001. */
function exactRate(fps: number): number {
  const ntsc = (Math.round(fps) * 1000) / 1001;
  return Math.abs(fps - ntsc) < 0.005 ? ntsc : fps;
}

function shown(seconds: number): string {
  return `${Number(seconds.toFixed(3))} s`;
}

function planRange(options: VideoOptions, preset: VideoPreset, song?: Outline): Range {
  const { limits, excerpt, label } = preset;
  const { from = song || preset.isLoop ? undefined : 0, to } = options;
  if (song && from !== undefined && from > song.duration) {
    const end = shown(song.duration);
    refuse(`The song ends at ${end}. Start the video before that, not at ${shown(from)}.`);
  }
  if (limits && from !== undefined && to !== undefined && to > from) {
    const length = Number((to - from).toFixed(3));
    if (length < limits.shortest || length > limits.longest) {
      const lengths = `${limits.shortest ? `${limits.shortest} to` : 'up to'} ${limits.longest} s`;
      refuse(
        `A ${label.toLowerCase()} lasts ${lengths}, not ${length}. Move its start or its end.`,
      );
    }
  }
  const isBackward = to !== undefined && to <= (from ?? 0);
  if (limits && preset.isLoop && !isBackward) {
    return chooseLoop(song ?? withoutMusic(0), limits, { from, to });
  }
  if (song && excerpt) return chooseExcerpt(song, excerpt, { from, to });
  const end = to ?? song?.duration;
  if (end === undefined) refuse('There is no song to set the length. Load one, or give `to`.');
  return { from: from ?? 0, to: end };
}

function defaultBitrate(preset: VideoPreset, pixelRate: number, seconds: number): number {
  const { width, height, bitrate, soundBitrate, limits } = preset;
  const wanted = bitrate * (pixelRate / (width * height * PRESET_FPS)) ** BITRATE_EXPONENT;
  if (!limits) return Math.min(wanted, MAX_DEFAULT_BITRATE);
  const allowed = Math.min(limits.bitrate, (8 * limits.bytes) / seconds - soundBitrate);
  return Math.min(wanted, HEADROOM * allowed);
}

/** Whether the range depends on the song's bars and sections, and not only on its length. */
export function isCutToMusic({ preset = 'youtube' }: VideoOptions): boolean {
  return Boolean(videoPresets[preset].excerpt ?? videoPresets[preset].isLoop);
}

/** The plan for an engine's song. It waits for the analysis only if the range depends on it. */
export async function planFor(engine: Engine, options: VideoOptions): Promise<VideoPlan> {
  const { duration } = engine;
  const draft = resolvePlan(options, duration > 0 ? withoutMusic(duration) : undefined);
  return duration > 0 && isCutToMusic(options)
    ? resolvePlan(options, await engine.structure())
    : draft;
}

/** Fills in the defaults, and refuses options that do not go together. */
export function resolvePlan(options: VideoOptions, song?: Outline): VideoPlan {
  const { preset: name = 'youtube', format = 'mp4', motionBlur = 1, joinable = false } = options;
  const preset = videoPresets[name];
  const picture = planPicture(options, preset);
  const fps = exactRate(options.fps ?? PRESET_FPS);
  const title = options.title?.trim() ?? '';
  if (preset.isLoop && title) refuse('A title would break the loop. Leave it out.');
  if (joinable && (format !== 'mp4' || preset.isLoop))
    refuse('Only MP4 videos that are not loops can be joined. Leave out `joinable`.');
  if (options.output instanceof WritableStream && options.output.locked) {
    refuse('`output` is locked to a writer. Release that first.');
  }

  const range = planRange(options, preset, song);
  let { from, to } = range;
  if (joinable) {
    // Parts share the frames of the whole song's video, and end where it does.
    [from, to] = [from, Math.min(to, song?.duration ?? to)].map((at) => Math.round(at * fps) / fps);
  }
  let frames = Math.round((to - from) * fps);
  if (frames < 1) {
    refuse(
      `There is no frame from ${shown(range.from)} to ${shown(range.to)}. End the video later.`,
    );
  }
  const { shortest = 0, longest = Infinity } = preset.limits ?? {};
  frames = clamp(frames, Math.ceil(shortest * fps), Math.floor(longest * fps));

  const seconds = frames / fps;
  const pixelRate = picture.width * picture.height * fps;
  const bitrate = Math.round(options.bitrate ?? defaultBitrate(preset, pixelRate, seconds));
  const mostSound = !song ? 0 : format === 'webm' ? MAX_OPUS_BITRATE : Infinity;
  const soundBitrate = Math.min(preset.soundBitrate, mostSound);
  const cutsStart = soundBitrate > 0 && options.from === undefined && range.from > 0;
  const cutsEnd = soundBitrate > 0 && options.to === undefined && range.to !== song?.duration;
  const { fadeIn = cutsStart ? CUT_FADES.fadeIn : 0, fadeOut = cutsEnd ? CUT_FADES.fadeOut : 0 } =
    options;
  return {
    ...{ preset: name, format, ...picture, fps, motionBlur, bitrate, soundBitrate },
    ...{ from, to, frames, fadeIn, fadeOut, title, joinable },
    bytes: Math.round(((bitrate + soundBitrate) * seconds) / 8),
  };
}
