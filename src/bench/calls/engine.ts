import * as swaywood from '../../index.ts';
import type { Engine } from '../../index.ts';
import { call, withInput, type Call, type Prepare, type Timed } from './call.ts';
import { modelFile, notes, notesFile, recipe, steers, waves } from './inputs.ts';

function onEngine(name: string, usual: number, unit: string, prepare: Prepare<Engine>): Call {
  return call(name, usual, unit, async (size, { start }) => prepare(size, await start({})));
}

function onForest(name: string, timed: (engine: Engine) => unknown): Call {
  return call(name, 1_000_000, 'trees', async (count, { start }) => {
    const engine = await start({ forest: { count } });
    await engine.renderAt(0);
    return () => timed(engine);
  });
}

function onSong(name: string, timed: (engine: Engine) => unknown): Call {
  return onEngine(name, 180, 's of song', async (seconds, engine) => {
    await engine.loadAudio(notesFile(seconds));
    await engine.beats();
    return () => timed(engine);
  });
}

/** `prepare` is given an engine that holds the performance. */
function onPerformance(name: string, prepare: (engine: Engine) => Timed): Call {
  return onEngine(name, 1000, 'waves', (count, engine) => {
    engine.setPerformance(waves(count));
    return prepare(engine);
  });
}

function cues(count: number): swaywood.CueInput[] {
  return Array.from({ length: count }, (_, i) => ({ time: 4 * i, set: { bend: { flat: i } } }));
}

export const ENGINE_CALLS: Call[] = [
  call('createEngine, to the first frame', 1_000_000, 'trees', (count, { start }) => {
    return async () => (await start({ forest: { count } })).renderAt(0);
  }),
  onForest('renderAt', (engine) => engine.renderAt(1)),
  onForest('update, the bend', (engine) => engine.update({ bend: { radius: 300 } })),
  onForest('update, the look', (engine) => engine.update({ look: 'neon' })),
  onForest('update, the seed', (engine) => engine.update({ forest: { seed: 2 } })),
  onForest('pick', (engine) => engine.pick(80, 100)),
  onForest('capture and stats', (engine) => Promise.all([engine.capture(), engine.stats()])),
  onForest('destroy', (engine) => engine.destroy()),
  onEngine('loadAudio, a file', 180, 's of song', (seconds, engine) =>
    withInput(notesFile(seconds), (file) => engine.loadAudio(file)),
  ),
  onEngine('loadAudio, samples, and beats', 180, 's of song', (seconds, engine) =>
    withInput(notes(seconds), (song) => engine.loadAudio(song).then(() => engine.beats())),
  ),
  call('listen, and stop', 1_000_000, 'trees', async (count, { start, sound }) => {
    const [engine, tone] = [await start({ forest: { count } }), sound()];
    return () => engine.listen(tone).then(() => engine.stopListening());
  }),
  call('analyze', 180, 's of song', (seconds) => withInput(notes(seconds), swaywood.analyze)),
  onSong('waveform', (engine) => engine.waveform(1000)),
  onSong('seek and draw', (engine) => engine.renderAt(0.9 * engine.duration)),
  onSong('play and pause', (engine) => engine.play().then(() => engine.pause())),
  onSong('publishScene', (engine) => swaywood.publishScene(engine, { posterSize: 320 })),
  call('growTree', 5000, 'segments', (size) => withInput(recipe(size), swaywood.growTree)),
  call('drawTree', 5000, 'segments', (size) => withInput(recipe(size), swaywood.drawTree)),
  onEngine('update, a new species', 5000, 'segments', (size, engine) =>
    withInput(recipe(size), (tree) => engine.update({ forest: { species: [tree] } })),
  ),
  call('loadTree', 20_000, 'triangles', (size) => withInput(modelFile(size), swaywood.loadTree)),
  onEngine('update, a loaded model', 20_000, 'triangles', async (size, engine) => {
    const species = [await swaywood.loadTree(modelFile(size))];
    return () => engine.update({ forest: { species } });
  }),
  onEngine('setCues', 20, 'cues', (count, engine) => () => engine.setCues(cues(count))),
  onEngine('linkScene and readLink', 20, 'cues', async (count, engine) => {
    await engine.setCues(cues(count));
    return async () => swaywood.readLink((await swaywood.linkScene(engine)).hash);
  }),
  onEngine('setPerformance', 1000, 'waves', (count, engine) =>
    withInput(waves(count), (played) => engine.setPerformance(played)),
  ),
  onEngine('seek past steers', 10, 'steers', (count, engine) => {
    engine.setPerformance(steers(count));
    return () => engine.renderAt(10 * count);
  }),
  onPerformance('wave and erase', (engine) => () => (engine.wave(0), engine.erase(10, 20))),
  onPerformance('undo', (engine) => {
    const history = new swaywood.EditHistory(engine);
    engine.erase();
    return () => history.undo();
  }),
  onPerformance('saveScene', (engine) => () => swaywood.saveScene(engine)),
  onPerformance('openScene', (engine) =>
    withInput(swaywood.saveScene(engine), (text) => swaywood.openScene(engine, text)),
  ),
  onEngine('exportStill', 230_400, 'pixels', (pixels, engine) => {
    const side = Math.round(Math.sqrt(pixels));
    return () => swaywood.exportStill(engine, { width: side, height: side });
  }),
  onEngine('exportVideo', 6, 'frames', (frames, engine) => {
    const options = { format: 'webm', width: 320, height: 180, fps: 30, to: frames / 30 } as const;
    return () => swaywood.exportVideo(engine, options);
  }),
];
