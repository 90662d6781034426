import { invalidAudio, songFromSamples, type Samples, type Song } from '../audio/song.ts';
import { SwaywoodError } from '../errors.ts';
import { checkSize, SampleStore } from './sample-store.ts';
import { timeSlicer } from './slices.ts';

type SongFile = Blob | URL | string;

/** A file, the address of one, samples in memory, or a song that is ready. */
export type SongSource = SongFile | Samples | Song;

const COPY_LENGTH = 2 ** 16;
const FORMATS = 'WAV, AIFF, FLAC, MP3, AAC, M4A, Ogg or Opus';

function isSong(source: SongSource): source is Song {
  return typeof (source as Partial<Song> | null)?.read === 'function';
}

export function isSamples(source: SongSource): source is Samples {
  return !isSong(source) && !isFile(source);
}

function isFile(source: SongSource): source is SongFile {
  return source instanceof Blob || source instanceof URL || typeof source === 'string';
}

async function download(address: URL | string): Promise<Blob> {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await response.blob();
  } catch (error) {
    throw invalidAudio(
      `${String(address).slice(0, 200)} could not be fetched (${(error as Error).message}). ` +
        'Check the address, and that its server lets this page read it.',
      error,
    );
  }
}

/** Gathers pieces of sound into a song, letting the page run between them. */
async function gather(pieces: AsyncIterable<Samples>): Promise<Song> {
  const breathe = timeSlicer();
  let store: SampleStore | undefined;
  for await (const { sampleRate, channels } of pieces) {
    // AIFF can hold a fraction of a hertz, which an audio device cannot.
    store ??= new SampleStore(Math.round(sampleRate), channels.length);
    if (Math.round(sampleRate) !== store.sampleRate) {
      throw invalidAudio('The sample rate changes within the song. Export it again at one rate.');
    }
    store.append(channels);
    await breathe();
  }
  if (!store?.length) throw new Error('It holds no samples.');
  return store;
}

async function* piecesOf(song: Song): AsyncGenerator<Samples> {
  const { sampleRate, channelCount, length } = song;
  checkSize(sampleRate, channelCount, length);
  for (let from = 0; from < length; from += COPY_LENGTH) {
    yield { sampleRate, channels: await song.read(from, from + COPY_LENGTH) };
  }
}

async function decodeFile(file: Blob): Promise<Song> {
  const isAiff = (await file.slice(0, 4).text()) === 'FORM';
  const { readPieces } = await (isAiff ? import('./read-aiff.ts') : import('./read-media.ts'));
  return gather(readPieces(file));
}

/** Reads a song into memory. It owns its samples, and all of them are finite. */
export async function decodeSong(source: SongSource): Promise<Song> {
  if (isSong(source)) return source;
  if (isSamples(source)) return gather(piecesOf(songFromSamples(source)));
  const file = source instanceof Blob ? source : await download(source);
  try {
    return await decodeFile(file);
  } catch (error) {
    if (error instanceof SwaywoodError) throw error;
    const name = 'name' in file ? `"${file.name}"` : 'The file';
    throw invalidAudio(`${name} is not audio, or is damaged. Choose a ${FORMATS} file.`, error);
  }
}
