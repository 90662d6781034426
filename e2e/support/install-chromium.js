// The tests draw with SwiftShader, Chromium's software GPU: in the browser, and through Vulkan
// under Node. They check videos with ffmpeg. On Debian this installs whatever is missing for that.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { runnerImport } from 'vite';

const { module: chromium } = await runnerImport('./src/cli/chromium.ts');

function fail(message) {
  console.error(message);
  process.exit(1);
}

function isDebian() {
  return existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release'));
}

function isInstalled(name) {
  const { stdout } = spawnSync('dpkg-query', ['--show', '--showformat=${db:Status-Status}', name]);
  return String(stdout) === 'installed';
}

function install(packages) {
  console.log(`The tests need ${packages.join(' and ')}. Installing with apt-get.`);
  const sudo = process.getuid() === 0 ? [] : ['sudo'];
  const [program, ...apt] = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get'];
  const run = (...args) => spawnSync(program, [...apt, ...args], { stdio: 'inherit' }).status;
  // One unreachable source fails the update, yet the install may still succeed.
  run('update');
  if (run('install', '--yes', '--no-install-recommends', ...packages) !== 0) {
    fail(`As root, run "apt-get install ${packages.join(' ')}", then run the tests again.`);
  }
}

const hasBrowser = () => existsSync(chromium.findChromium() ?? '');
const hasFfmpeg = () => ['ffmpeg', 'ffprobe'].every((name) => !spawnSync(name, ['-version']).error);

if (process.env.CHROMIUM_PATH && !hasBrowser()) {
  fail(`CHROMIUM_PATH names ${process.env.CHROMIUM_PATH}, which does not exist. Mend or unset it.`);
}

if (isDebian()) {
  const missing = [
    ...(hasBrowser() && chromium.findSwiftShader() ? [] : ['chromium']),
    ...(isInstalled('libvulkan1') ? [] : ['libvulkan1']),
    ...(hasFfmpeg() ? [] : ['ffmpeg']),
  ];
  if (missing.length > 0) install(missing);
}

if (!hasBrowser()) {
  fail(
    'The tests need Chromium or Chrome, and on Linux the Vulkan loader (libvulkan1). ' +
      "Install them, or set CHROMIUM_PATH to the browser's program.",
  );
}

if (!hasFfmpeg()) fail('The tests need ffmpeg and ffprobe. Install them, on the PATH.');
