import { ALL_FORMATS, AudioSampleSink, BlobSource, Input, type AudioSample } from 'mediabunny';
import { invalidAudio, type Samples } from '../audio/song.ts';
import { checkSize } from './sample-store.ts';

function toSamples(sample: AudioSample): Samples {
  // What lies before time 0 is the encoder's run-up, not the song.
  const runUp = Math.max(0, Math.round(-sample.timestamp * sample.sampleRate));
  const channels = Array.from({ length: sample.numberOfChannels }, (_, planeIndex) => {
    const plane = new Float32Array(sample.numberOfFrames);
    sample.copyTo(plane, { planeIndex, format: 'f32-planar' });
    return plane.subarray(runUp);
  });
  return { sampleRate: sample.sampleRate, channels };
}

/** Decodes the sound of any file that mediabunny reads, a packet at a time. */
export async function* readPieces(file: Blob): AsyncGenerator<Samples> {
  const input = new Input({ source: new BlobSource(file), formats: ALL_FORMATS });
  try {
    const track = await input.getPrimaryAudioTrack();
    if (!track) throw invalidAudio('The file has no sound track. Choose one that has.');
    if (!(await track.canDecode())) {
      throw invalidAudio(
        `The file's codec (${(await track.getCodec()) ?? 'unknown'}) cannot be decoded here. ` +
          'Convert the file to WAV.',
      );
    }
    const sampleRate = await track.getSampleRate();
    const statedLength = ((await track.getDurationFromMetadata()) ?? 0) * sampleRate;
    if (statedLength > 0) checkSize(sampleRate, await track.getNumberOfChannels(), statedLength);

    for await (const sample of new AudioSampleSink(track).samples()) {
      const piece = toSamples(sample);
      sample.close();
      yield piece;
    }
  } finally {
    input.dispose();
  }
}
