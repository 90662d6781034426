import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { preview } from 'vite';

/** Unpacks a zip into `path` of a plain static host, which also serves `pages`. */
export async function hostZip(bytes, folder, path, pages = {}) {
  const files = unzipSync(bytes);
  const placed = Object.entries(files).map(([name, data]) => [join(path, name), data]);
  for (const [name, data] of [...placed, ...Object.entries(pages)]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), data);
  }
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0, cors: false },
  });
  return {
    files,
    origin: new URL(server.resolvedUrls.local[0]).origin,
    close: () => server.close(),
  };
}
