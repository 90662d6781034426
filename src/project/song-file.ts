import { AudioSample, AudioSampleSource, BufferTarget, Output, WavOutputFormat } from 'mediabunny';
import type { Song } from '../audio/song.ts';
import { SwaywoodError } from '../errors.ts';
import { timeSlicer } from '../pacing.ts';

/** A zip ends at 4 GB, and browsers hold no array over 2 GB. */
export const MAX_SONG_BYTES = 2_000_000_000;
/** What browsers play by themselves, and hosts know the type of. */
const PLAYABLE = /\.(aac|flac|m4a|mp3|oga|ogg|opus|wav)$/i;
const PIECE_LENGTH = 2 ** 18;

function checkSize(bytes: number): void {
  if (bytes <= MAX_SONG_BYTES) return;
  const message = `The song would take over ${MAX_SONG_BYTES / 1e9} GB. Publish an MP3, M4A or Opus copy of it.`;
  throw new SwaywoodError('scene-too-large', message);
}

async function encodeWav(song: Song): Promise<ArrayBuffer> {
  const { sampleRate, channelCount: numberOfChannels, length } = song;
  checkSize(2 * numberOfChannels * length);
  const output = new Output({ format: new WavOutputFormat(), target: new BufferTarget() });
  const source = new AudioSampleSource({ codec: 'pcm-s16' });
  output.addAudioTrack(source);
  await output.start();
  const breathe = timeSlicer();
  for (let from = 0; from < length; from += PIECE_LENGTH) {
    const channels = await song.read(from, from + PIECE_LENGTH);
    const data = new Float32Array(numberOfChannels * channels[0].length);
    channels.forEach((samples, i) => data.set(samples, i * samples.length));
    const timestamp = from / sampleRate;
    const format = 'f32-planar';
    const sample = new AudioSample({ data, format, numberOfChannels, sampleRate, timestamp });
    await source.add(sample).finally(() => sample.close());
    await breathe();
  }
  await output.finalize();
  return output.target.buffer as ArrayBuffer;
}

/** The song's own file if browsers can play that, or else a WAV file; under a name safe on any host. */
export async function playableSong(song: Song, file?: File): Promise<File> {
  const extension = file?.name.match(PLAYABLE)?.[0].toLowerCase();
  if (!file || !extension) return new File([await encodeWav(song)], 'song.wav');
  checkSize(file.size);
  return new File([file], `song${extension}`);
}
