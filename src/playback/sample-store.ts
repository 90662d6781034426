import {
  checkFormat,
  invalidAudio,
  type Samples,
  type Song,
  type SongFormat,
} from '../audio/song.ts';
import { timeSlicer } from '../pacing.ts';

const BLOCK_LENGTH = 2 ** 18;
// 1.6 GB of floats: 69 minutes of 48 kHz stereo.
const MAX_SAMPLES = 400_000_000;

/** A file with more samples than this is streamed: 134 MB of floats, 5.8 minutes of 48 kHz stereo. */
export const LONG_SAMPLES = 2 ** 25;

export function isLong({ length, channelCount }: SongFormat): boolean {
  return length * channelCount > LONG_SAMPLES;
}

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

/** Fills `part` from a channel, with silence for what is not finite. The last stands in for any more. */
export function copyFinite(
  channels: Float32Array[],
  channel: number,
  offset: number,
  part: Float32Array,
): void {
  const source = channels[Math.min(channel, channels.length - 1)];
  for (let i = 0; i < part.length; i++) {
    const value = source[offset + i];
    part[i] = Number.isFinite(value) ? value : 0;
  }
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

  /** Copies `channels` onto the end. */
  append(channels: Float32Array[]): void {
    const from = this.length;
    const to = from + channels[0].length;
    if (to === from) return;
    checkSize(this.sampleRate, this.channelCount, to);
    while (this.blocks.length * BLOCK_LENGTH < to) this.blocks.push(this.allocate(BLOCK_LENGTH));
    this.forEachPart(from, to, (part, channel, offset) =>
      copyFinite(channels, channel, offset, part),
    );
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

/** Refuses a piece whose rate is not the song's. */
export function checkRate(piece: Samples, sampleRate: number): void {
  if (piece.sampleRate === sampleRate) return;
  throw invalidAudio('The sample rate changes within the song. Export it again at one rate.');
}

/** Gathers pieces of sound, letting the page run between them, until it has over `most` samples. */
export async function gather(pieces: AsyncIterable<Samples>, most = Infinity): Promise<Song> {
  const breathe = timeSlicer();
  let store: SampleStore | undefined;
  for await (const piece of pieces) {
    store ??= new SampleStore(piece.sampleRate, piece.channels.length);
    checkRate(piece, store.sampleRate);
    store.append(piece.channels);
    if (store.length * store.channelCount > most) break;
    await breathe();
  }
  if (!store?.length) throw new Error('It holds no samples.');
  return store;
}
