import { decoder } from '@audio/decode-aiff';
import type { Samples } from '../audio/song.ts';

const PIECE_BYTES = 2 ** 18;
const FORM_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** The format and sound chunks alone, in that order: the decoder would play any tags after them. */
async function stripTags(file: Blob): Promise<{ bare: Blob; bitsPerSample: number }> {
  const chunks = new Map<string, Blob>();
  let at = FORM_HEADER_BYTES;
  while (!chunks.has('COMM') || !chunks.has('SSND')) {
    const header = await file.slice(at, at + CHUNK_HEADER_BYTES).arrayBuffer();
    const name = new TextDecoder().decode(header.slice(0, 4));
    if (!/^[ -~]{4}$/.test(name)) throw new Error('The AIFF file has no format or no sound.');
    const size = new DataView(header).getUint32(4);
    const end = at + CHUNK_HEADER_BYTES + size;
    // A chunk of odd size is followed by a byte of padding.
    chunks.set(name, file.slice(at, name === 'SSND' ? end : end + (size % 2)));
    at = end + (size % 2);
  }
  const [format, sound] = [chunks.get('COMM'), chunks.get('SSND')] as Blob[];
  const bitsPerSample = new DataView(await format.arrayBuffer()).getUint16(CHUNK_HEADER_BYTES + 6);
  return { bare: new Blob([file.slice(0, FORM_HEADER_BYTES), format, sound]), bitsPerSample };
}

/** Decodes an AIFF or AIFF-C file a piece at a time. */
export async function* readPieces(file: Blob): AsyncGenerator<Samples> {
  const { bare, bitsPerSample } = await stripTags(file);
  const aiff = decoder();
  for (let at = 0; at < bare.size + PIECE_BYTES; at += PIECE_BYTES) {
    const bytes = await bare.slice(at, at + PIECE_BYTES).arrayBuffer();
    const { sampleRate, channelData } = at < bare.size ? aiff.decode(bytes) : aiff.flush();
    if (channelData.length === 0) continue;
    // The decoder takes 8-bit samples as unsigned, as in WAV; in AIFF they are signed.
    const signed = (samples: Float32Array): Float32Array =>
      samples.map((value) => (value < 0 ? value + 1 : value - 1));
    yield { sampleRate, channels: bitsPerSample === 8 ? channelData.map(signed) : channelData };
  }
}
