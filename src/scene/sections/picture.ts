import { choice, colour, flag, number, section } from '../settings.ts';

export const sun = section({
  azimuth: number(0.5, [-Math.PI, Math.PI, 'rad'], 'Where the sun stands: 0 is ahead, π/2 right.'),
  elevation: number(0.3, [-1.5, 1.5, 'rad'], 'How high the sun stands.'),
  colour: colour('#ffc489', 'The colour of sunlight.'),
  intensity: number(3, [0, 20], 'The strength of sunlight.'),
});

export const sky = section({
  zenith: colour('#3f5f9e', 'The colour overhead.'),
  horizon: colour('#f0b48a', 'The colour at the horizon.'),
  ambient: number(1, [0, 10], 'How strongly the sky lights the forest.'),
  haze: number(0.002, [0, 0.1, '1/m'], 'How quickly distance fades things into the sky.'),
});

export const ground = section({
  colour: colour('#4d6328', 'The colour of the grass.'),
  pathColour: colour('#8d7350', 'The colour of the path.'),
});

export const tone = section({
  exposure: number(1, [0.05, 20], 'Multiplies all light before tone mapping.'),
});

export const quality = section({
  detail: number(
    1,
    [0.01, 64],
    'Multiplies the triangles that a tree gets for its size on screen.',
  ),
  antialias: flag(true, 'Smooths edges with four samples a pixel.'),
  culling: choice(
    ['occlusion', 'frustum', 'off'],
    'How much of what cannot be seen is skipped. It changes the speed, not the picture.',
  ),
  adaptive: flag(true, 'Lowers resolution and detail during playback when the GPU is too slow.'),
});
