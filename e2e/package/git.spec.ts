import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { expect } from '../support/test.ts';
import { output, test } from './installed.ts';

test('a git URL builds itself, with every entry, its types and its command', async () => {
  test.skip(!existsSync('.git'), 'This is not a git checkout.');
  const folder = await mkdtemp(join(tmpdir(), 'swaywood-git-'));
  try {
    await writeFile(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
    const flags = ['--prefer-offline', '--no-audit', '--no-fund'];
    await output(folder, 'npm', ['install', ...flags, `git+${pathToFileURL('.')}`]);
    const entries = JSON.stringify(manifest.exports).match(/dist[^"]+/g);
    for (const file of [...entries, 'dist/app/index.html']) {
      expect(existsSync(join(folder, 'node_modules/swaywood', file)), file).toBe(true);
    }
    expect(await output(folder, 'npx', ['--no', '--', 'swaywood', '--help'])).toContain('--port');
  } finally {
    await rm(folder, { recursive: true });
  }
});
