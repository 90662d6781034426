import { builtInSong, createEngine } from 'swaywood';

export const engine = await createEngine({
  canvas: document.querySelector('canvas'),
  autoResize: true,
  scene: { look: 'dusk', forest: { count: 1_000_000 } },
});
await engine.loadAudio(await builtInSong());
await engine.play();
