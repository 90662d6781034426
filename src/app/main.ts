import { createEngine, SwaywoodError, type Engine } from '../index.ts';
import { byId } from './dom.ts';
import { withoutPreset } from './edits.ts';
import { mountEraser } from './eraser.ts';
import { mountExportButton } from './export-button.ts';
import { mountHints } from './hints.ts';
import { fadeWhenIdle } from './idle.ts';
import { mountInputs } from './inputs.ts';
import { bindKeys } from './keys.ts';
import { showFailure, showMessage, showProblem } from './messages.ts';
import { mountSettings } from './settings.ts';
import { mountSongs } from './songs.ts';
import { CALM_SCENE, linkedScene, startScene } from './start-scene.ts';
import { mountStats } from './stats.ts';
import { mountTransport } from './transport.ts';
import { mountWaveform } from './waveform.ts';

const BAD_LINK = "The link's scene was left out.";

async function openEngine(calm: boolean): Promise<Engine> {
  const options = { canvas: byId<HTMLCanvasElement>('forest'), autoResize: true, keysFrom: window };
  try {
    return await createEngine({ ...options, scene: startScene(calm, linkedScene(location.hash)) });
  } catch (error) {
    const sceneWasRefused =
      error instanceof SwaywoodError && !['no-webgpu', 'no-adapter'].includes(error.code);
    if (!sceneWasRefused) throw error;
    const engine = await createEngine({ ...options, scene: startScene(calm) });
    showProblem(error, BAD_LINK);
    return engine;
  }
}

function followLinks(engine: Engine, calm: boolean): void {
  const follow = async (): Promise<void> =>
    engine.setScene(startScene(calm, linkedScene(location.hash)));
  addEventListener('hashchange', () => follow().catch((error) => showProblem(error, BAD_LINK)));
}

function explainCalm(engine: Engine): void {
  showMessage('The forest is calm because your system asks for reduced motion.', {
    name: 'Full motion',
    run: () => void engine.setScene(withoutPreset(engine.settings, CALM_SCENE)).catch(showProblem),
  });
}

async function start(): Promise<void> {
  const calm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const engine = await openEngine(calm);
  engine.on('error', showFailure);
  engine.on(
    'playback',
    fadeWhenIdle(() => engine.playing),
  );
  bindKeys({
    ...mountTransport(engine),
    ...mountSongs(engine),
    ...mountSettings(engine, startScene(calm)),
    ...mountStats(engine),
    ...mountEraser(engine),
    ...mountHints(engine),
    ...mountExportButton(engine),
  });
  mountWaveform(engine);
  mountInputs(engine);
  followLinks(engine, calm);
  await engine.play();
  document.body.dataset.state = 'running';
  if (calm) explainCalm(engine);
}

start().catch(showFailure);
