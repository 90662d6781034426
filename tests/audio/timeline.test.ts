import { describe, expect, test, vi } from 'vitest';
import { songFromSamples } from '../../src/audio/song.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { testDevice } from '../support/gpu.ts';
import {
  exactFrames,
  noise,
  phaseStep,
  recordFrames,
  sine,
  speedsOf,
  steps,
  synth,
  timelineOf,
  TURN,
} from './support.ts';

// A whole cycle a hop, so that its RMS does not ripple.
const bass = sine(93.75);
const during = (from, to, signal) => (time) => (time >= from && time < to ? signal(time) : 0);
const loudThenQuiet = synth(8, (time) => bass(time) * (time < 5 ? 1 : 0.2));
const speedAt = async (timeline, time) =>
  speedsOf(await exactFrames(timeline, [time - 0.002, time + 0.002]), 0.004)[0];
const ringsAt = async (timeline, times) =>
  (await exactFrames(timeline, times)).map(({ ringLevel }) => ringLevel);

describe('sway speed', () => {
  test('eases at 4 a second toward the gain times the root of the energy', async () => {
    const song = synth(8, (time) => (time < 1 ? 0 : bass(time) * (time < 5 ? 1 : 0.5)));
    const timeline = await timelineOf(song, { sway: { gain: 10 } });
    expect(await speedAt(timeline, 0.5)).toBeCloseTo(1, 3);
    expect(await speedAt(timeline, 1.25)).toBeCloseTo(10 - 9 / Math.E, 0);
    expect(await speedAt(timeline, 4.5)).toBeCloseTo(10, 1);
    expect(await speedAt(timeline, 5.5)).toBeCloseTo(5 + 5 / Math.E ** 2, 1);
    expect(await speedAt(timeline, 7.5)).toBeCloseTo(5, 1);
  });

  test.each([
    [{}, 12],
    [{ gain: 200, maxSpeed: 99 }, 99],
    [{ maxSpeed: 1 }, 1],
  ])('is held to its maximum with %o', async (sway, speed) => {
    expect(await speedAt(await timelineOf(loudThenQuiet, { sway }), 4)).toBeCloseTo(speed, 2);
  });

  test('follows the chosen range', async () => {
    const timeline = await timelineOf(synth(3, sine(1500)));
    expect(await speedAt(timeline, 2.5)).toBeLessThan(3);
    timeline.setScene(resolveScene({ sway: { lowHz: 1000, highHz: 2000 } }));
    expect(await speedAt(timeline, 2.5)).toBeCloseTo(12, 2);
  });

  test('a soft piece stays under 3 rad/s, yet its swells show', async () => {
    const chord = (time) =>
      [220, 277, 330, 440].reduce((sum, hertz) => sum + sine(hertz, 0.05)(time), 0);
    const timeline = await timelineOf(
      synth(16, (time) => chord(time) * (0.55 - 0.45 * Math.cos(time))),
    );
    const speeds = speedsOf(await exactFrames(timeline, steps(64, 0.25)), 0.25);
    expect(Math.max(...speeds)).toBeLessThan(3);
    expect(speeds[38] / speeds[51]).toBeGreaterThan(1.5);
  });
});

describe('sway phase', () => {
  const times = steps(240, 1 / 30);
  const onlyAdvances = (frames) =>
    speedsOf(frames, 1 / 30).every((speed) => speed > 0.999 && speed < 12.001);

  test('only advances, which time × speed would not', async () => {
    const frames = await exactFrames(await timelineOf(loudThenQuiet), times);
    expect(onlyAdvances(frames)).toBe(true);
    const faulty = speedsOf(frames, 1 / 30).map((speed, i) => ({
      swayPhase: ((times[i] * speed) / TURN) * 2 ** 32,
    }));
    expect(onlyAdvances(faulty.slice(100, 140)), 'while the music is steady').toBe(true);
    expect(onlyAdvances(faulty)).toBe(false);
    expect(Math.min(...speedsOf(faulty, 1 / 30))).toBeLessThan(0);
  });

  test('is the same at 30, 60 and 144 frames a second, and after a seek', async () => {
    const timeline = await timelineOf(loudThenQuiet);
    const [expected] = await exactFrames(timeline, [6]);
    for (const fps of [30, 60, 144]) {
      const frames = await recordFrames(
        timeline,
        steps(fps + 1).map((frame) => 5 + frame / fps),
        false,
      );
      expect(frames.at(-1)).toEqual(expected);
    }
    expect((await recordFrames(timeline, [7.5, 0.2, 6], false))[2]).toEqual(expected);
  });

  test.each([
    ['no song', null],
    ['a song that has ended', loudThenQuiet],
  ])('with %s it gains 1 rad/s, as smoothly after 24 hours', async (_, song) => {
    const frames = await exactFrames(await timelineOf(song), [9, ...steps(20, 1 / 144, 86_400)]);
    for (const speed of speedsOf(frames.slice(1), 1 / 144)) expect(speed).toBeCloseTo(1, 5);
    const gained = phaseStep(frames[0].swayPhase, frames[1].swayPhase);
    expect(Math.sin((gained - (86_400 - 9)) / 2)).toBeCloseTo(0, 6);
    expect(frames[1]).toMatchObject({ ringLevel: 0, bandCount: 32, bandLevels: Array(64).fill(0) });
  });

  test('after a far seek it starts at once, and eases to the true phase without reversing', async () => {
    const song = synth(180, (time) => bass(time) * (1 + 0.5 * Math.sin(time)), 3000);
    const [first, last] = await exactFrames(await timelineOf(song), [160, 172]);

    const timeline = await timelineOf(song);
    const frames = [];
    let progressWhenMoving;
    for (const time of steps(241, 0.05, 160)) {
      if (time > 162) await timeline.prepare(time);
      frames.push(...(await recordFrames(timeline, [time], false)));
      if (frames.at(-1).ringLevel > 0) progressWhenMoving ??= timeline.progress;
    }
    expect(progressWhenMoving).toBeLessThan(0.5);
    expect(Math.abs(phaseStep(frames[0].swayPhase, first.swayPhase))).toBeGreaterThan(0.1);
    const speeds = speedsOf(frames, 0.05);
    expect(Math.min(...speeds)).toBeGreaterThan(0.49);
    expect(Math.max(...speeds)).toBeLessThan(18.01);
    expect(frames.at(-1)).toEqual(last);
    expect(await exactFrames(timeline, [160])).toEqual([first]);
  });
});

describe('ring level', () => {
  const hit = synth(4, during(1.024, 1.088, bass));

  test.each([0, 0.2])(
    'jumps to a peak and decays in 0.23 s toward a floor of %d',
    async (floor) => {
      const timeline = await timelineOf(hit, { rings: { floor } });
      const lastLoud = 1.088 - 0.0053;
      const levels = await ringsAt(timeline, [1.015, 1.03, lastLoud + 0.23, lastLoud + 0.46, 3.9]);
      [0, 1, 1 / Math.E, 1 / Math.E ** 2, 0].forEach((level, i) =>
        expect(levels[i]).toBeCloseTo(floor + (1 - floor) * level, 2),
      );
    },
  );

  test('is interpolated between hops', async () => {
    const levels = await ringsAt(await timelineOf(hit), steps(30, 0.002, 1.2));
    levels
      .slice(1)
      .forEach((level, i) => expect(level / levels[i]).toBeCloseTo(Math.exp(-0.002 / 0.23), 3));
  });

  test('each band has its own', async () => {
    const song = synth(4, (time) => (time < 2 ? sine(100) : sine(2000))(time));
    const [early, late] = await exactFrames(
      await timelineOf(song, { audio: { bands: 3 } }),
      [1.9, 3.9],
    );
    const rounded = ({ bandLevels }) => bandLevels.slice(0, 4).map((level) => Math.round(level));
    expect([early.bandCount, rounded(early), rounded(late)]).toEqual([
      3,
      [1, 0, 0, 0],
      [0, 1, 1, 0],
    ]);
  });
});

describe('levelling', () => {
  test('a quiet recording moves the forest like a loud one; hiss does not', async () => {
    const quiet = await timelineOf(synth(3, (time) => 0.04 * bass(time)));
    expect((await ringsAt(quiet, [2.5]))[0]).toBeCloseTo(1, 2);
    expect(await speedAt(quiet, 2.5)).toBeCloseTo(12, 2);
    const random = noise();
    const hiss = await timelineOf(synth(3, () => 0.0002 * random()));
    expect((await ringsAt(hiss, [2.5]))[0]).toBeLessThan(0.02);
    expect(await speedAt(hiss, 2.5)).toBeLessThan(1.05);
  });

  test('a loud moment is forgotten within 10 s', async () => {
    const timeline = await timelineOf(
      synth(14, (time) => bass(time) * (time < 3 ? 1 : 0.1)),
      { audio: { levelling: 10 } },
    );
    const [soon, later] = await ringsAt(timeline, [9, 13]);
    expect(soon).toBeCloseTo(0.1, 2);
    expect(later).toBeCloseTo(1, 2);
  });
});

describe('life', () => {
  test('an analysed song costs one small upload a frame, and nothing for unrelated settings', async () => {
    const device = await testDevice();
    const timeline = await timelineOf(loudThenQuiet);
    const whileAnalysing = timeline.gpuBytes;
    await timeline.prepare(0);
    expect(timeline.gpuBytes).toBeLessThan(whileAnalysing / 20);

    const [uploads, buffers] = [
      vi.spyOn(device.queue, 'writeBuffer'),
      vi.spyOn(device, 'createBuffer'),
    ];
    timeline.setScene(resolveScene({ sway: { amplitude: 0.1 }, drivers: { glow: { gain: 2 } } }));
    timeline.record(device.createCommandEncoder().beginComputePass(), 1, false);
    expect(uploads.mock.calls.map(([, , data]) => data.byteLength < 128)).toEqual([true]);
    expect(buffers).not.toHaveBeenCalled();
    vi.restoreAllMocks();
  });

  test('without the rhythm, prepare waits only as far as the time', async () => {
    const timeline = await timelineOf(synth(60, bass));
    await timeline.prepare(15, { needsRhythm: false });
    expect(timeline.progress).toBeLessThan(0.5);
    expect(timeline.rhythm).toBeUndefined();
    const [{ swayPhase, ringLevel }] = await recordFrames(timeline, [15], true);
    expect(await exactFrames(timeline, [15])).toMatchObject([{ swayPhase, ringLevel }]);
  });

  test('the last song and scene win, whatever was under way', async () => {
    const scene = { audio: { bands: 8 }, rings: { decay: 1 } };
    const timeline = await timelineOf(synth(60, noise()));
    const prepared = timeline.prepare(5);
    await timeline.prepare(1, { needsRhythm: false });
    timeline.setScene(resolveScene({ sway: { gain: 3 } }));
    timeline.setSong(songFromSamples(loudThenQuiet));
    timeline.setScene(resolveScene(scene));
    await prepared;
    const expected = await exactFrames(await timelineOf(loudThenQuiet, scene), [5.2]);
    expect(await recordFrames(timeline, [5.2], true)).toEqual(expected);
  });

  test('waiting ends when it is destroyed, or when the song cannot be read', async () => {
    const timeline = await timelineOf(null);
    timeline.setSong({
      ...songFromSamples(loudThenQuiet),
      read: () => Promise.reject(new Error('gone')),
    });
    await expect(timeline.prepare(1)).rejects.toThrow('gone');
    timeline.setSong(songFromSamples(loudThenQuiet));
    const prepared = timeline.prepare(1);
    timeline.destroy();
    await expect(prepared).rejects.toMatchObject({ code: 'destroyed' });
  });

  test('the waveform is the RMS of equal parts', async () => {
    const waveform = await (await timelineOf(loudThenQuiet)).waveform(8);
    expect([...waveform].map((value) => value.toFixed(1)).join()).toBe(
      '1.0,1.0,1.0,1.0,1.0,0.2,0.2,0.2',
    );
  });
});
