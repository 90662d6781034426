import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { decodeFrame, loudestTime, probe } from '../support/ffmpeg.ts';
import { difference, expect, test } from '../support/test.ts';

test.beforeEach(async ({ page }) => {
  await page.goto('./');
  await page.evaluate(async () => {
    const canvas = Object.assign(document.querySelector('canvas'), { width: 36, height: 64 });
    const scene = {
      look: 'neon',
      forest: { count: 60, repeat: false, species: ['bare'] },
      quality: { detail: 0.1, antialias: false },
      camera: { mode: 'orbit' },
      framing: { upright: { zoom: 1.3 } },
    };
    window.engine = await swaywood.createEngine({ canvas, scene });
    const click = new Float32Array(2 * 44_100).fill(0.9, 1.3 * 44_100, 1.3 * 44_100 + 8);
    await engine.loadAudio({ sampleRate: 44_100, channels: [click] });
    // Played: the camera swings round, so that no two frames are alike.
    engine.setPerformance({
      orbit: [1, 1.1, 1.2, 1.3, 1.4, 1.5].map((time) => ({
        time,
        turn: 6 * time,
        tilt: 0,
        zoom: 0,
      })),
    });
    await engine.setCues([{ time: 1.1, blend: 0, set: { tone: { exposure: 3 } } }]);
    window.small = { width: 36, height: 64, fps: 24, from: 1, to: 1.5, bitrate: 2e6 };
    window.base64 = async (blob) => new Uint8Array(await blob.arrayBuffer()).toBase64();
    window.rendered = async (time) => {
      await engine.renderAt(time);
      return [...(await engine.capture()).data];
    };
    window.refusal = (work) => work.catch(({ code, message }) => `${code}: ${message}`);
  });
});

function save(name, base64) {
  const path = test.info().outputPath(name);
  writeFileSync(path, Buffer.from(base64, 'base64'));
  return path;
}

const meanOf = (bytes, channel) =>
  bytes.reduce((sum, value, i) => sum + (i % 4 === channel ? value : 0), 0) / (bytes.length / 4);

test('both formats hold the frames of renderAt and a click in its place, in a hidden tab', async ({
  page,
}) => {
  const { files, frames, progress, timersSet, after } = await page.evaluate(async () => {
    const frames = [await rendered(1.25), await rendered(1.25 + 1 / 24)];
    const canvas = Object.assign(document.querySelector('canvas'), { width: 80, height: 40 });
    const progress = [];
    // As in a hidden tab.
    let timersSet = 0;
    const timers = { requestAnimationFrame, setTimeout, setInterval };
    window.requestAnimationFrame = window.setInterval = () => 0;
    window.setTimeout = (run) => ++timersSet && timers.setTimeout.call(window, run, 1000);
    const exporting = ['mp4', 'webm'].map((format) =>
      swaywood.exportVideo(engine, { ...small, format, onProgress: (step) => progress.push(step) }),
    );
    await engine.update({ tone: { exposure: 0.1 } });
    const files = await Promise.all(exporting.map(async (blob) => base64(await blob)));
    Object.assign(window, timers);
    const kept = [...(await engine.capture()).data];
    return {
      files,
      frames,
      progress,
      timersSet,
      after: { time: engine.time, width: canvas.width, kept },
    };
  });
  // The muxer waits once, at the end of each file.
  expect(timersSet).toBeLessThanOrEqual(2);
  expect(after).toEqual({ time: 1.25 + 1 / 24, width: 80, kept: frames[1] });
  expect(progress.at(-1)).toEqual({ framesDone: 12, frames: 12, secondsLeft: 0 });
  expect(progress.find(({ framesDone }) => framesDone === 6).secondsLeft).toBeGreaterThan(0);

  for (const [name, videoCodec, audioCodec, runUp] of [
    ['video.mp4', 'h264', 'aac', 0],
    // WebM counts Opus's run-up, which players skip, in its duration.
    ['video.webm', 'vp9', 'opus', 0.007],
  ]) {
    const path = save(name, files.shift());
    const { format, video, audio } = probe(path);
    expect(video).toMatchObject({ codec_name: videoCodec, width: 36, height: 64 });
    expect(video).toMatchObject({ nb_read_frames: '12', r_frame_rate: '24/1' });
    expect(video).toMatchObject({ color_range: 'tv', color_space: 'bt709' });
    expect(video).toMatchObject({ color_primaries: 'bt709', color_transfer: 'iec61966-2-1' });
    expect(audio).toMatchObject({ codec_name: audioCodec, sample_rate: '48000', channels: 2 });
    expect(Number(format.duration), name).toBeCloseTo(0.5 + runUp, 3);
    expect(Math.abs(loudestTime(path) - 0.3), name).toBeLessThan(0.002);

    const decoded = decodeFrame(path, 6);
    expect(difference(decoded, frames[0]), name).toBeLessThan(3);
    expect(difference(decoded, frames[1])).toBeGreaterThan(1.5 * difference(decoded, frames[0]));
    for (const channel of [0, 1, 2]) {
      expect(Math.abs(meanOf(decoded, channel) - meanOf(frames[0], channel))).toBeLessThan(1);
    }
  }
});

test('a video streams to a file under its title; cancelling or a full disk loses nothing', async ({
  page,
}) => {
  const title = '<b>Ünder "trees"</b> & $HOME';
  const seen = await page.evaluate(async (title) => {
    const folder = await navigator.storage.getDirectory();
    const output = await folder.getFileHandle('video', { create: true });
    const result = await swaywood.exportVideo(engine, { ...small, output, title, to: 1.25 });
    const written = await base64(await output.getFile());

    const stop = new AbortController();
    const onProgress = ({ framesDone }) => framesDone === 2 && stop.abort();
    const full = new WritableStream({ write: () => Promise.reject(new Error('no space')) });
    const refusals = [
      await refusal(
        swaywood.exportVideo(engine, { ...small, output, onProgress, signal: stop.signal }),
      ),
      await refusal(
        swaywood.exportVideo(engine, { ...small, to: 1.1, format: 'webm', output: full }),
      ),
    ];
    const isKept = written === (await base64(await output.getFile()));
    const frames = [await rendered(1), await rendered(1 + 5 / 24)];
    const cutShort = refusal(
      swaywood.exportVideo(engine, { ...small, onProgress: () => engine.destroy() }),
    );
    return { result, written, refusals: [...refusals, await cutShort], isKept, frames };
  }, title);
  expect(seen).toMatchObject({ result: undefined, isKept: true });
  expect(seen.refusals).toEqual([
    expect.stringMatching(/^cancelled/),
    expect.stringMatching(/^export-failed.*no space/),
    expect.stringMatching(/^destroyed/),
  ]);
  const path = save('titled.mp4', seen.written);
  expect(probe(path)).toMatchObject({
    video: { nb_read_frames: '6' },
    format: { tags: { title } },
  });
  expect(difference(decodeFrame(path, 0), seen.frames[0])).toBeGreaterThan(6);
  expect(difference(decodeFrame(path, 5), seen.frames[1])).toBeLessThan(3);
});

test("a still is renderAt's picture byte for byte, or is refused for lack of memory", async ({
  page,
}) => {
  const { file, frame } = await page.evaluate(async () => ({
    frame: await rendered(1.25),
    file: await base64(await swaywood.exportStill(engine, { width: 36, height: 64 })),
  }));
  const { width, height, data } = PNG.sync.read(Buffer.from(file, 'base64'));
  expect([width, height, difference(data, frame)]).toEqual([36, 64, 0]);

  const refused = await page.evaluate(() => {
    const { submit } = GPUQueue.prototype;
    console.error = () => {};
    GPUQueue.prototype.submit = function (commands) {
      const error = new GPUOutOfMemoryError('');
      gpuDevice.dispatchEvent(new GPUUncapturedErrorEvent('uncapturederror', { error }));
      submit.call(this, commands);
    };
    return refusal(swaywood.exportStill(engine, { width: 36, height: 64 }));
  });
  expect(refused).toMatch(/^export-failed.*memory/);
});
