import { createEngine } from 'swaywood';

onmessage = async ({ data: canvas }) => {
  const engine = await createEngine({
    canvas,
    scene: { look: 'noon', forest: { count: 100_000 } },
  });
  await engine.play();
};
