import levelsShader from '../../wgsl/audio/levels.wgsl';
import { createKernel } from '../gpu/pipeline.ts';
import type { Scene } from '../scene/schema.ts';
import { analysisKernels } from './kernels.ts';
import { LiveTrack } from './live-track.ts';
import type { Song } from './song.ts';
import { Track } from './track.ts';

/** What a timeline analyses sound with. A forest that stays silent never loads it. */
export interface Tracks {
  ofSong(song: Song, scene: Scene): Track;
  live(sampleRate: number, scene: Scene): LiveTrack;
}

export async function compileTracks(device: GPUDevice): Promise<Tracks> {
  const [analysis, levels] = await Promise.all([
    analysisKernels(device),
    createKernel(device, levelsShader, 'main'),
  ]);
  const kernels = { ...analysis, levels };
  return {
    ofSong: (song, scene) => new Track(device, kernels, song, scene),
    live: (sampleRate, scene) => new LiveTrack(device, kernels, sampleRate, scene),
  };
}
