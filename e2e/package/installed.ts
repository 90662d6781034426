import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import sirv from 'sirv';
import manifest from '../../package.json' with { type: 'json' };
import { BUILT } from '../support/site.ts';
import { test as base } from '../support/test.ts';

/** Runs a program to its end, whatever its exit code. */
export function run(cwd, program, args, env = {}) {
  return new Promise((done) =>
    execFile(
      program,
      args,
      { cwd, env: { ...process.env, FORCE_COLOR: undefined, ...env } },
      (error, out, errors) => done({ code: error?.code ?? 0, out, errors }),
    ),
  );
}

export async function output(cwd, program, args, env = {}) {
  const { code, out, errors } = await run(cwd, program, args, env);
  if (code !== 0) throw new Error(`${program} ended with ${code}:\n${out}${errors}`);
  return out;
}

/** Gives a project some of this checkout's packages while `work` runs. */
export async function withPackages(project, names, work) {
  const links = names.map((name) => join(project, 'node_modules', name));
  await Promise.all(names.map((name, i) => symlink(resolve('node_modules', name), links[i])));
  try {
    return await work();
  } finally {
    await Promise.all(links.map((link) => rm(link)));
  }
}

export const test = base.extend({
  /** A folder outside the checkout, in which the packed package is installed, with no peers. */
  project: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const folder = await realpath(await mkdtemp(join(tmpdir(), 'swaywood-user-')));
      await cp('e2e/package/consumer', folder, { recursive: true });
      await writeFile(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
      const packed = await output(BUILT, 'npm', ['pack', '--silent', '--pack-destination', folder]);
      // Its dependencies come from this checkout, so that the tests need no network.
      const others = Object.keys(manifest.dependencies).map((name) =>
        resolve('node_modules', name),
      );
      const flags = ['--offline', '--ignore-scripts', '--legacy-peer-deps'];
      await output(folder, 'npm', ['install', ...flags, `./${packed.trim()}`, ...others]);
      await use(folder);
      await rm(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],

  /** A static host of the project. Its `handle` may be replaced; `fetched` lists what was asked of it. */
  host: async ({ project }, use) => {
    const host = { handle: sirv(project, { dev: true }), fetched: [] };
    host.server = createServer((request, response) => {
      host.fetched.push(request.url);
      host.handle(request, response);
    });
    await once(host.server.listen(0, '127.0.0.1'), 'listening');
    await use(host);
    host.server.close().closeAllConnections();
  },

  baseURL: ({ host }, use) => use(`http://127.0.0.1:${host.server.address().port}`),
});
