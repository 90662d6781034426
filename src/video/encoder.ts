import {
  AudioSample,
  AudioSampleSource,
  canEncodeAudio,
  canEncodeVideo,
  Mp4OutputFormat,
  Output,
  Quality,
  StreamTarget,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from 'mediabunny';
import { SwaywoodError } from '../errors.ts';
import { clamp } from '../scene/easing.ts';
import type { Destination } from './destination.ts';
import type { VideoPlan } from './options.ts';
import { SOUND_RATE } from './soundtrack.ts';

const CODECS = {
  mp4: { video: 'avc', audio: 'aac', soundBitrate: 320_000, name: 'H.264' },
  webm: { video: 'vp9', audio: 'opus', soundBitrate: 256_000, name: 'VP9 and Opus' },
} as const;
const CHUNK_BYTES = 2 ** 22;
const AAC_PACKET_SAMPLES = 1024;
// Encoders add a run-up and a tail.
const SPARE_PACKETS = 16;

/** Fetches what `plan` needs, and refuses it if the browser cannot encode it. */
export async function readyCodecs(plan: VideoPlan, hasSound: boolean): Promise<void> {
  const { format, width, height, bitrate } = plan;
  const { video, audio, name } = CODECS[format];
  // Used even where the browser has its own, since those do not tell how late their sound comes.
  if (hasSound && audio === 'aac') (await import('@mediabunny/aac-encoder')).registerAacEncoder();
  const canEncode =
    (await canEncodeVideo(video, { width, height, quality: new Quality({ bitrate }) })) &&
    (!hasSound || (await canEncodeAudio(audio)));
  if (canEncode) return;
  throw new SwaywoodError(
    'cannot-encode',
    `This browser cannot encode ${name} at ${width} × ${height} and ${bitrate} bits a second. ` +
      'Choose the other format, a smaller size or a lower bit rate.',
  );
}

/** Encodes frames and sound into a file. Each call waits while the encoders or the disk are behind. */
export class Encoder {
  private readonly output: Output;
  private readonly pictures: VideoSampleSource;
  private readonly sound?: AudioSampleSource;
  private framesEncoded = 0;

  constructor(
    private readonly plan: VideoPlan,
    hasSound: boolean,
    destination: Pick<Destination, 'write'>,
  ) {
    const { format, fps, frames, bitrate, title } = plan;
    const { video, audio, soundBitrate } = CODECS[format];
    const stream = new WritableStream({ write: destination.write });
    this.output = new Output({
      // Room is kept for the index at the front, where players want it, without holding the rest.
      format:
        format === 'mp4' ? new Mp4OutputFormat({ fastStart: 'reserve' }) : new WebMOutputFormat(),
      target: new StreamTarget(stream, { chunked: true, chunkSize: CHUNK_BYTES }),
    });
    this.pictures = new VideoSampleSource({
      codec: video,
      quality: new Quality({ bitrate }),
      onEncodedPacket: () => this.framesEncoded++,
    });
    this.output.addVideoTrack(this.pictures, { frameRate: fps, maximumPacketCount: frames });
    if (title) this.output.setMetadataTags({ title });
    if (!hasSound) return;
    const quality = new Quality({ bitrate: soundBitrate });
    this.sound = new AudioSampleSource({
      codec: audio,
      quality,
      // The last packet is padded with silence, which would make the file outlast its picture.
      onEncodedPacket(packet) {
        const duration = clamp(frames / fps - packet.timestamp, 0, packet.duration);
        Object.assign(packet, { duration });
      },
    });
    const packets = Math.ceil(((frames / fps) * SOUND_RATE) / AAC_PACKET_SAMPLES);
    this.output.addAudioTrack(this.sound, { maximumPacketCount: packets + SPARE_PACKETS });
  }

  start(): Promise<void> {
    return this.output.start();
  }

  /** Takes `frame`, the video's `index`th, and closes it. */
  async addFrame(frame: VideoFrame, index: number): Promise<void> {
    const { fps } = this.plan;
    const sample = new VideoSample(frame, { timestamp: index / fps, duration: 1 / fps });
    await this.pictures.add(sample).finally(() => sample.close());
  }

  /** `data` is the left channel and then the right, from the video's sample `first` on. */
  async addSound(data: Float32Array, first: number): Promise<void> {
    const layout = { format: 'f32-planar', numberOfChannels: 2, sampleRate: SOUND_RATE } as const;
    const sample = new AudioSample({ ...layout, data, timestamp: first / SOUND_RATE });
    await this.sound?.add(sample).finally(() => sample.close());
  }

  async finish(): Promise<void> {
    await this.output.finalize();
    const dropped = this.plan.frames - this.framesEncoded;
    if (dropped === 0) return;
    const message = `The encoder dropped ${dropped} frames. Raise the bit rate.`;
    throw new SwaywoodError('export-failed', message);
  }

  async cancel(): Promise<void> {
    await this.output.cancel();
  }
}
