import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  driversOn,
  exactFrames,
  noise,
  sine,
  speedsOf,
  steps,
  synth,
  timelineOf,
} from './support.ts';

const FRAME = 1 / 120;
const SIZEABLE = 0.05;

/** The most pairs of opposite swings in any second, a swing counting when it becomes sizeable. */
function mostFlashes(values) {
  const swings = [];
  let [low, high, direction] = [values[0], values[0], 0];
  values.forEach((value, frame) => {
    [low, high] = [Math.min(low, value), Math.max(high, value)];
    const turn =
      direction <= 0 && value - low >= SIZEABLE
        ? 1
        : direction >= 0 && high - value >= SIZEABLE
          ? -1
          : 0;
    if (turn === 0) return;
    swings.push(frame * FRAME);
    [low, high, direction] = [value, value, turn];
  });
  const within = (start) => swings.filter((time) => time >= start && time < start + 1).length;
  return Math.floor(Math.max(0, ...swings.map(within)) / 2);
}

function bursts(rate, duty = 0.3, loudness = () => 1) {
  const random = noise();
  return (time) => {
    const cycles = (time - 0.2) * rate;
    const isOn = cycles > 0 && cycles % 1 < duty;
    return isOn ? loudness(Math.floor(cycles)) * (0.4 * random() + sine(93.75)(time)) : 0;
  };
}

const TWITCHY = {
  rings: { decay: 0.01 },
  sway: { ease: 50 },
  drivers: {
    ...driversOn('rms', { attack: 0, release: 0.01 }),
    rings: { source: 'onsets', attack: 0, release: 0.01 },
    glow: { source: 'beat', attack: 0, release: 0.01 },
    colours: { source: 'band', attack: 0.03, release: 0.05, gain: 1 },
  },
  audio: { tempo: 300 },
};

/** The flashes of each value that music drives. */
async function flashesOf(signal, scene) {
  const frames = await exactFrames(
    await timelineOf(synth(4, signal), scene),
    steps(4.4 / FRAME, FRAME),
  );
  const fields = ['ringLevel', 'swayDrive', 'ringDrive', 'bendDrive', 'glowDrive', 'colourDrive'];
  return [
    ...fields.map((field) => frames.map((frame) => frame[field])),
    ...steps(32).map((band) => frames.map(({ bandLevels }) => bandLevels[band])),
    speedsOf(frames, FRAME).map((speed) => speed / 12),
  ].map(mostFlashes);
}

test('the count catches a plain strobe and passes a slower one', () => {
  const strobe = (rate) => steps(480, FRAME).map((time) => Number((time * rate) % 1 < 0.5));
  expect([3, 4, 15].map((rate) => mostFlashes(strobe(rate)) > 3)).toEqual([false, true, true]);
});

test.each([4, 5, 7, 10, 15])('bursts at %i a second make at most three flashes', async (rate) => {
  for (const scene of [{ drivers: driversOn('rms') }, TWITCHY]) {
    const flashes = await flashesOf(bursts(rate), scene);
    expect(Math.max(...flashes)).toBeLessThanOrEqual(3);
    expect(Math.max(...flashes), 'something moves').toBeGreaterThan(0);
  }
});

test('so do bursts of any rate, length and loudness', async () => {
  const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((n) => n / 100);
  const pattern = fc.array(between(0, 1), { minLength: 1, maxLength: 7 });
  const isSafe = async (rate, duty, levels) => {
    const signal = bursts(rate, duty, (burst) => levels[burst % levels.length]);
    expect(Math.max(...(await flashesOf(signal, TWITCHY)))).toBeLessThanOrEqual(3);
  };
  await fc.assert(fc.asyncProperty(between(3, 25), between(0.1, 0.9), pattern, isSafe), {
    numRuns: 15,
  });
});

test('under a lasting strobe the ring level stays up', async () => {
  const frames = await exactFrames(await timelineOf(synth(4, bursts(6))), steps(100, 0.025, 1));
  expect(Math.min(...frames.map(({ ringLevel }) => ringLevel))).toBeGreaterThan(0.9);
});

test.each([1, 2, 2.5, 2.9])(
  'beats at %d a second each jump at once and decay freely',
  async (rate) => {
    const timeline = await timelineOf(synth(5, bursts(rate, 0.05 * rate)));
    const hits = steps(Math.floor(4 * rate), 1 / rate, 0.2 + 1 / rate);
    const frames = await exactFrames(
      timeline,
      hits.flatMap((time) => [time - 0.02, time + 0.025]),
    );
    const decayed = Math.exp(-(1 / rate - 0.07) / 0.23);
    hits.forEach((_, hit) => {
      expect(frames[2 * hit].ringLevel).toBeLessThan(1.05 * decayed);
      expect(frames[2 * hit + 1].ringLevel).toBeGreaterThan(0.75);
    });
  },
);
