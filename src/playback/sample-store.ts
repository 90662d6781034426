import { checkFormat, invalidAudio, type Song } from '../audio/song.ts';

const BLOCK_LENGTH = 2 ** 18;
// 1.6 GB of floats: 69 minutes of 48 kHz stereo.
const MAX_SAMPLES = 400_000_000;

/** Refuses a song that is too long to hold in memory. */
export function checkSize(sampleRate: number, channelCount: number, length: number): void {
  checkFormat(sampleRate, channelCount, length);
  if (length * channelCount <= MAX_SAMPLES) return;
  const minutes = (samples: number): number => Math.floor(samples / sampleRate / 60);
  throw invalidAudio(
    `The song lasts ${minutes(length)} minutes; at its sample rate and number of channels, ` +
      `${minutes(MAX_SAMPLES / channelCount)} is the most. Cut it into shorter parts.`,
  );
}

/**
 * A song that grows as it is decoded, in blocks so that it is never copied. Every sample is
 * finite.
 */
export class SampleStore implements Song {
  length = 0;
  private readonly blocks: Float32Array[][] = [];

  constructor(
    readonly sampleRate: number,
    readonly channelCount: number,
  ) {}

  get duration(): number {
    return this.length / this.sampleRate;
  }

  /** Copies `channels` onto the end. If there are too few, the last stands in for the rest. */
  append(channels: Float32Array[]): void {
    const from = this.length;
    const to = from + channels[0].length;
    if (to === from) return;
    checkSize(this.sampleRate, this.channelCount, to);
    while (this.blocks.length * BLOCK_LENGTH < to) this.blocks.push(this.allocate(BLOCK_LENGTH));
    this.forEachPart(from, to, (part, channel, offset) => {
      const source = channels[Math.min(channel, channels.length - 1)];
      for (let i = 0; i < part.length; i++) {
        const value = source[offset + i];
        part[i] = Number.isFinite(value) ? value : 0;
      }
    });
    this.length = to;
  }

  async read(from: number, to: number): Promise<Float32Array[]> {
    const end = Math.min(to, this.length);
    const channels = this.allocate(Math.max(end - from, 0));
    this.forEachPart(from, end, (part, channel, offset) => channels[channel].set(part, offset));
    return channels;
  }

  private allocate(length: number): Float32Array[] {
    return Array.from({ length: this.channelCount }, () => new Float32Array(length));
  }

  /** Visits what each block holds of `[from, to)`, with that part's offset from `from`. */
  private forEachPart(
    from: number,
    to: number,
    visit: (part: Float32Array, channel: number, offset: number) => void,
  ): void {
    for (let at = from; at < to; at += BLOCK_LENGTH - (at % BLOCK_LENGTH)) {
      const start = at % BLOCK_LENGTH;
      this.blocks[Math.floor(at / BLOCK_LENGTH)].forEach((samples, channel) =>
        visit(samples.subarray(start, start + to - at), channel, at - from),
      );
    }
  }
}
