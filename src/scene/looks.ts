import type { Scene, SceneInput } from './schema.ts';

/** What each look changes in the schema's defaults. */
export const looks: Record<Scene['look'], SceneInput> = {
  dusk: {},
  rings: {
    forest: { species: ['bare'] },
    bend: { radius: 600 },
    sun: { intensity: 0, shafts: 0 },
    sky: { zenith: '#000002', horizon: '#070914', clouds: 0, haze: 0.008 },
    foliage: { brightness: 0 },
    ground: { grass: 0 },
    rings: { count: 5, glow: 3, barsPerColour: 2 },
  },
  neon: {
    sun: { colour: '#8fa8ff', intensity: 0.4, shafts: 0 },
    sky: { zenith: '#070a20', horizon: '#3a1c52', clouds: 0, stars: 1 },
  },
  noon: {
    bend: { mode: 'none' },
    camera: { height: 40, pitch: -0.2, speed: 9 },
    sun: { colour: '#fff4e0', elevation: 0.9, azimuth: 1.9, shafts: 0 },
    sky: { zenith: '#3c78d2', horizon: '#b8d4ee', haze: 0.0006 },
    rings: { count: 0 },
  },
};
