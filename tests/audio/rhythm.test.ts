import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/analyze.ts';
import { testDevice } from '../support/gpu.ts';
import { fMeasure } from './reference.ts';
import { band, noise, sine, steps, synth, timelineOf } from './support.ts';

const run = async (song, audio?) => analyze(song, { device: await testDevice(), audio });
const grid = (step, start, end) => steps(Math.ceil((end - 0.05 - start) / step), step, start);

/** A plucked note at each time. */
const plucks = (times) => (time) => {
  const since = time - (times.findLast((start) => start <= time) ?? -Infinity);
  return since < 1 ? (sine(440)(since) + sine(1320, 0.1)(since)) * Math.exp(-since / 0.06) : 0;
};

test.each([
  [84, 8000, 4],
  [100, 44_100, 4],
  [128, 22_050, 4],
  [150, 11_025, 4],
  [112, 8000, 3],
])('a band at %i bpm and %i Hz, %i to the bar', async (bpm, rate, beatsPerBar) => {
  // It comes in on the last beat of a bar.
  const start = 0.25 + 60 / bpm;
  const playing = band(bpm, { start: start - (60 * beatsPerBar) / bpm, beatsPerBar });
  const track = await run(synth(14, (time) => (time < 0.25 ? 0 : playing(time)), rate));
  expect(Math.abs(track.bpm - bpm)).toBeLessThan(0.5);
  expect(fMeasure(track.onsets, grid(60 / bpm, 0.25, 14), 0.02)).toBeGreaterThan(0.97);
  expect(fMeasure(track.beats, grid(60 / bpm, 0.25, 14), 0.025)).toBeGreaterThan(0.97);
  expect(fMeasure(track.downbeats, grid((60 * beatsPerBar) / bpm, start, 14), 0.025)).toBe(1);
  expect(track.arrivals).toEqual(track.beats);
});

test('a bare pulse has its own rate as its tempo, however quiet', async () => {
  const isFound = async (bpm, decibels) => {
    const pulse = plucks(grid(60 / bpm, 0.3, 14));
    const track = await run(synth(14, (time) => 10 ** (decibels / 20) * pulse(time)));
    expect(track.bpm / bpm).toBeCloseTo(1, 2);
  };
  const property = fc.asyncProperty(
    fc.integer({ min: 50, max: 200 }),
    fc.integer({ min: -40, max: 0 }),
    isFound,
  );
  await fc.assert(property, { numRuns: 10 });
});

test('beats follow a tempo that drifts, and one that jumps', async () => {
  const drifting = steps(60).map((beat) => 0.3 + 0.55 * beat - 0.0006 * beat ** 2);
  const jumping = [...grid(0.6, 0.3, 24), ...grid(0.43, 24.3, 48)];
  for (const beats of [drifting, jumping]) {
    const track = await run(synth(beats.at(-1) + 0.3, plucks(beats)));
    expect(fMeasure(track.beats, beats, 0.07)).toBeGreaterThan(0.94);
  }
});

test('the end of a held note is no onset', async () => {
  const { onsets } = await run(
    synth(3.2, (time) => (time % 1 > 0.5 || time > 3.1 ? sine(440)(time) : 0)),
  );
  expect(onsets).toEqual([0.5, 1.5, 2.5, 3.1].map((time) => expect.closeTo(time, 1.3)));
});

describe('with no pulse', () => {
  const times = [0.7, 2.9, 3.2, 5.75, 7.1, 10.4, 11.35, 14.9, 16.2, 18.9];

  test('bpm is null and cubes follow the few strong onsets', async () => {
    const track = await run(synth(20, plucks(times)));
    expect(track).toMatchObject({ bpm: null, beats: [], downbeats: [] });
    expect(fMeasure(track.onsets, times, 0.03)).toBe(1);
    expect(track.arrivals).toHaveLength(times.length - 1);
    expect(track.onsets).toEqual(expect.arrayContaining(track.arrivals));
  });

  test.each([
    ['noise', noise()],
    [
      'a beating drone',
      (time) => sine(220, 0.2)(time) + sine(222, 0.2)(time) + sine(330, 0.2)(time),
    ],
  ])('%s has no tempo and nothing arrives after its start', async (_, signal) => {
    const { bpm, arrivals } = await run(synth(12, signal, 22_050));
    expect([bpm, arrivals.filter((time) => time > 0.1)]).toEqual([null, []]);
  });

  test('a tempo that is given lays a steady grid', async () => {
    const { beats } = await run(synth(20, plucks(times)), { tempo: 90 });
    expect(beats).toHaveLength(30);
    expect(beats[29] - beats[0]).toBeCloseTo(29 / 1.5, 6);
  });
});

describe('corrections', () => {
  const song = synth(12, band(120));

  test.each([
    [{ tempo: 60 }, 60, 0.25, 1, 0.25],
    [{ firstDownbeat: 2.76 }, 120, 0.25, 0.5, 0.75],
    [{ firstDownbeat: 0.5 }, 120, 0.5, 0.5, 0.5],
    [{ tempo: 100, firstDownbeat: 1, beatsPerBar: 4 }, 100, 0.4, 0.6, 1],
  ])('%o', async (audio, bpm, firstBeat, step, firstDownbeat) => {
    const track = await run(song, audio);
    expect(Math.abs(track.bpm - bpm)).toBeLessThan(0.5);
    expect(fMeasure(track.beats, grid(step, firstBeat, 12), 0.025)).toBeGreaterThan(0.95);
    expect(fMeasure(track.downbeats, grid(4 * step, firstDownbeat, 12), 0.025)).toBeGreaterThan(
      0.9,
    );
  });

  test('the length of a bar', async () => {
    const { downbeats } = await run(song, { beatsPerBar: 2 });
    expect(fMeasure(downbeats, grid(1, 0.25, 12), 0.025)).toBe(1);
  });
});

test('the timeline finds the same rhythm as analyze', async () => {
  const song = synth(25, band(110));
  const rhythm = await (await timelineOf(song)).whenRhythm();
  expect(rhythm.beats.length).toBeGreaterThan(40);
  expect(await run(song)).toMatchObject(rhythm);
});
