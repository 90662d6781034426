// Builds the package once for all the tests, into the folder given. Serves its app, with its own
// command, on the port given, and its library on the next.
import { execFileSync, spawn } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

const [folder, port] = process.argv.slice(2);
const dist = join(folder, 'dist');
const build = ['build', '--mode', 'package', '--outDir', dist, '--logLevel', 'error'];
execFileSync(process.execPath, ['node_modules/vite/bin/vite.js', ...build], { stdio: 'inherit' });

// Without its scripts, so that packing it does not build it again.
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
for (const name of ['docs', 'LICENSE']) cpSync(name, join(folder, name), { recursive: true });

const [page, library] = ['e2e/library', join(dist, 'lib')].map((root) => sirv(root));
createServer((request, response) =>
  page(request, response, () => library(request, response)),
).listen(Number(port) + 1, '127.0.0.1');
spawn(process.execPath, [join(dist, 'cli/swaywood.js'), '--port', port], { stdio: 'inherit' });
