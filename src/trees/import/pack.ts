import { VERTEX_FLOATS } from '../mesh.ts';
import { FORMAT_VERSION, isColour, STEPS, STEPS_PER_METRE, type StoredTree } from './format.ts';

/** Few enough bytes to be the arguments of one call. */
const CHUNK = 8192;

function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK) {
    text += String.fromCharCode.apply(null, bytes.subarray(at, at + CHUNK) as unknown as number[]);
  }
  return btoa(text);
}

export async function packTree({ trunkRadius, levels }: StoredTree): Promise<string> {
  const bytes: number[] = [];
  const write = (value: number): void => {
    let bits = ((value << 1) ^ (value >> 31)) >>> 0;
    for (; bits > 127; bits >>>= 7) bytes.push((bits & 127) | 128);
    bytes.push(bits);
  };
  const writeColumn = (length: number, entry: (at: number) => number): void => {
    for (let at = 0, last = 0; at < length; at++) write(-last + (last = entry(at)));
  };

  [FORMAT_VERSION, levels.length, Math.round(trunkRadius * STEPS_PER_METRE)].forEach(write);
  for (const { vertices, indices, targets } of levels) {
    [targets.length, indices.length].forEach(write);
    STEPS.forEach((steps, slot) =>
      writeColumn(targets.length, (vertex) => {
        const value = vertices[vertex * VERTEX_FLOATS + slot];
        return Math.round(steps * (isColour(slot) ? Math.sqrt(Math.max(value, 0)) : value)) || 0;
      }),
    );
    for (const list of [targets, indices]) writeColumn(list.length, (at) => list[at]);
  }
  const packed = new Blob([new Uint8Array(bytes)])
    .stream()
    .pipeThrough(new CompressionStream('gzip'));
  return toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
}
