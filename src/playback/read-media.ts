import { ALL_FORMATS, AudioSampleSink, BlobSource, Input, type AudioSample } from 'mediabunny';
import { invalidAudio } from '../audio/song.ts';
import type { Piece, Reader } from './streamed-song.ts';

function toPiece(sample: AudioSample): Piece {
  const { sampleRate } = sample;
  const start = Math.round(sample.timestamp * sampleRate);
  // What lies before time 0 is the encoder's run-up, not the song.
  const runUp = Math.max(0, -start);
  const channels = Array.from({ length: sample.numberOfChannels }, (_, planeIndex) => {
    const plane = new Float32Array(sample.numberOfFrames);
    sample.copyTo(plane, { planeIndex, format: 'f32-planar' });
    return plane.subarray(runUp);
  });
  sample.close();
  return { sampleRate, channels, start: start + runUp };
}

async function readerOf(input: Input): Promise<Reader> {
  const track = await input.getPrimaryAudioTrack();
  if (!track) throw invalidAudio('The file has no sound track. Choose one that has.');
  if (!(await track.canDecode())) {
    throw invalidAudio(
      `The file's codec (${(await track.getCodec()) ?? 'unknown'}) cannot be decoded here. ` +
        'Convert the file to WAV.',
    );
  }
  return {
    async length(sampleRate, isCounted) {
      const stated = isCounted ? null : await track.getDurationFromMetadata();
      return Math.round(sampleRate * (stated ?? (await track.computeDuration())));
    },
    async *piecesFrom(start, sampleRate) {
      const from = start > 0 ? start / sampleRate : undefined;
      for await (const sample of new AudioSampleSink(track).samples(from)) yield toPiece(sample);
    },
    close: () => input.dispose(),
  };
}

/** Opens the sound of any file that mediabunny reads. */
export function openReader(file: Blob): Promise<Reader> {
  const input = new Input({ source: new BlobSource(file), formats: ALL_FORMATS });
  return readerOf(input).catch((error: unknown) => {
    input.dispose();
    throw error;
  });
}
