import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { importTree } from '../../src/trees/import/import-tree.ts';

/** Node decodes no images. A sample's WebP goes through ffmpeg. */
async function decodeImage(blob) {
  const input = Buffer.from(await blob.arrayBuffer());
  if (input.toString('latin1', 0, 4) !== 'RIFF') return PNG.sync.read(input);
  const flags = '-v error -i - -vf scale=1024:1024 -f rawvideo -pix_fmt rgba -'.split(' ');
  const data = execFileSync('ffmpeg', flags, { input, maxBuffer: 1 << 23 });
  return { width: 1024, height: 1024, data };
}

/** Imports `{ path: contents }`, as `loadTree`'s worker does. */
export function load(contents, options = {}) {
  const files = Object.entries(contents).map(([path, data]) => ({ path, blob: new Blob([data]) }));
  return importTree({ files, height: 12, zUp: false, ...options }, decodeImage);
}

/** A file first, then all that is in its folder, without folders, as a drop gives them. */
export function withNeighbours(path) {
  const folder = dirname(path);
  const all = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const files = [path, ...all].filter((file) => statSync(file).isFile());
  return Object.fromEntries(files.map((file) => [basename(file), readFileSync(file)]));
}
