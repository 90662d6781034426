import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { analyze } from '../../src/analyze.ts';
import { decodeInPage, openPlayback } from '../playback/browser.ts';
import { testDevice } from '../support/gpu.ts';
import { hasSamples, SAMPLES } from '../support/samples.ts';
import { fMeasure } from './reference.ts';

const rowsOf = (path) =>
  readFileSync(`${SAMPLES}/annotated/${path}`, 'utf8')
    .split('\n')
    .filter((line) => /^\d/.test(line))
    .map((line) => line.split(/\s+/).map(Number));

/** Drums struck within 30 ms are one onset. */
const onsetsOf = (path) =>
  rowsOf(path)
    .map(([time]) => time)
    .sort((a, b) => a - b)
    .reduce((kept, time) => (time - kept.at(-1) <= 0.03 ? kept : [...kept, time]), []);

describe.skipIf(!hasSamples)('on real music', () => {
  const tracks = {};
  let clips;

  beforeAll(async () => {
    clips = readdirSync(`${SAMPLES}/annotated/mdb`).filter((name) => name.endsWith('.flac'));
    const paths = [
      ...clips.map((name) => `annotated/mdb/${name}`),
      'annotated/madmom/sample.wav',
      'annotated/madmom/sample_22050.wav',
      'audio/music/Kevin_MacLeod_-_Vibe_Ace.hq.ogg',
      'audio/lena/lena.wav',
    ];
    const { page, close } = await openPlayback();
    try {
      for (const path of paths) {
        const song = await decodeInPage(page, `${SAMPLES}/${path}`);
        tracks[path.split('/').at(-1)] = await analyze(song, { device: await testDevice() });
      }
    } finally {
      await close();
    }
  });

  const meanScore = (names, score) =>
    names.reduce(
      (sum, name) => sum + score(tracks[name], `mdb/${name.replace(/_\w{3,4}\.flac/, '')}`),
      0,
    ) / names.length;

  test('onsets of the three drum clips reach a mean F of 0.965', () => {
    const drums = clips.filter((name) => name.includes('Drum'));
    expect(drums).toHaveLength(3);
    const score = ({ onsets }, song) => fMeasure(onsets, onsetsOf(`${song}_class.txt`), 0.05);
    expect(meanScore(drums, score)).toBeGreaterThan(0.965);
  });

  test('beats of all six clips reach a mean F of 0.92', () => {
    expect(clips).toHaveLength(6);
    const score = ({ beats }, song) =>
      fMeasure(
        beats,
        rowsOf(`${song}_MIX.beats`).map(([time]) => time),
        0.07,
      );
    expect(meanScore(clips, score)).toBeGreaterThan(0.92);
  });

  test('their downbeats reach a mean F of 0.8', () => {
    const downbeatsOf = (song) =>
      rowsOf(`${song}_MIX.beats`).flatMap(([time, beat]) => (beat === 1 ? time : []));
    expect(
      meanScore(clips, ({ downbeats }, song) => fMeasure(downbeats, downbeatsOf(song), 0.07)),
    ).toBeGreaterThan(0.8);
  });

  test.each(['sample.wav', 'sample_22050.wav'])('onsets of a mix, %s', (name) => {
    expect(fMeasure(tracks[name].onsets, onsetsOf('madmom/sample.onsets'), 0.05)).toBeGreaterThan(
      0.9,
    );
  });

  test('a jazz piece has a tempo, and speech none', () => {
    expect(tracks['Kevin_MacLeod_-_Vibe_Ace.hq.ogg'].bpm).toBeCloseTo(130, 0);
    expect(tracks['lena.wav'].bpm).toBeNull();
  });
});
