import { greatestValues } from '../render/forest/instance-set.ts';
import { MAX_PLANTED_SCALE } from '../render/forest/traits.ts';
import { layOut } from '../render/forest/layout.ts';
import { placeTrees, type Placement } from '../render/forest/placement.ts';
import { mergeScenes, resolveScene } from '../scene/resolve.ts';
import type { Scene, SceneInput } from '../scene/schema.ts';
import type { Species } from '../scene/sections/species.ts';
import { clearanceOf, lens, type CameraPose } from '../render/world/camera.ts';
import { Terrain } from '../render/terrain/terrain.ts';
import { travelPose } from '../show/camera/travel.ts';
import type { Frame, SampleCount } from '../render/world/frame.ts';
import { Path } from '../render/world/path.ts';
import type { BenchAssets } from './assets.ts';
import { growWithRivalLods } from './rival-lods.ts';
import type { COMPARED_SCENES, BenchOptions } from './options.ts';

/** Raised whenever a change to the scenes or the path makes figures incomparable with older ones. */
export const WORKLOAD_VERSION = 2;
/** The camera passes the forest's centre half way through. */
export const PATH_SECONDS = 10;
// How far the camera looks to each side on its way, in radians.
const PAN = 0.3;
// Every renderer has to bend the world, yet the horizon hides no tree.
const EARTH_RADIUS = 6_371_000;
// More than these would reach past the far pole.
const MOST_PLANET_TREES = 200_000;
export const SPECIES = ['broadleaf', 'conifer', 'stylised-birch', 'bare'] as const;
const SKY = '#a9c4e6';

/** What every renderer can draw alike: lit trees between one colour of ground and one of sky. */
const PLAIN: SceneInput = {
  look: 'dusk',
  forest: { seed: 1, spacing: 6, clearings: 0.5, repeat: false, species: [...SPECIES], layers: [] },
  terrain: { height: 0 },
  bend: { mode: 'sphere', radius: EARTH_RADIUS, flat: 0 },
  camera: { speed: 3, height: 2.2, pitch: 0.08, fieldOfView: 1 },
  sun: {
    colour: '#fff1dc',
    intensity: 2.5,
    elevation: 0.8,
    azimuth: 2,
    glow: 0,
    disc: 0,
    shafts: 0,
  },
  shadows: { enabled: false },
  sky: { zenith: SKY, horizon: SKY, ambient: 1, haze: 0, clouds: 0, stars: 0 },
  foliage: { coolTint: '#aab8b0', warmTint: '#e8c8a0', translucency: 0.8, brightness: 1 },
  ground: { colour: '#46502f', variation: 0, contactShade: 0, grass: 0 },
  path: { width: 7, winding: 0.5, trail: 0 },
  sway: { amplitude: 0.025, branches: 0.06, leaves: 0.03, gusts: 0.03 },
  gate: { enabled: false },
  radar: { enabled: false },
  swipe: { width: 0 },
  rings: { count: 0 },
  tone: { mapping: 'none', exposure: 1, bloom: 0, vignette: 0, saturation: 1 },
};

/** Whatever the looks become, the compared scenes take nothing from them. */
const NO_LOOK = { dusk: {} };

const VARIATIONS: Record<(typeof COMPARED_SCENES)[number], SceneInput> = {
  ground: {},
  aerial: { camera: { speed: 6, height: 80, pitch: -0.35 } },
  planet: { bend: { radius: 500 }, camera: { speed: 6, height: 500, pitch: -1.35 } },
  sparse: { forest: { spacing: 30 } },
  // Its tree takes a while to make, so `Workload.create` adds it.
  cards: {},
};

/** One scene at one count and size, with its camera path. */
export class Workload {
  readonly scene: Scene;
  readonly width: number;
  readonly height: number;
  readonly samples: SampleCount;
  /** False for a look, which has effects that only the engine draws. */
  readonly isCompared: boolean;
  /** The scene's detail, which a run's `detail` multiplies. */
  readonly ownDetail: number;
  private readonly path: Path;
  /** Known once the trees have grown, which every renderer waits for. */
  private tallestTree = Infinity;
  private planted?: Promise<Placement>;

  constructor(
    readonly name: string,
    readonly trees: number,
    { size, msaa, detail }: Pick<BenchOptions, 'size' | 'msaa' | 'detail'>,
    species?: Species[],
  ) {
    this.isCompared = name in VARIATIONS;
    const base = this.isCompared
      ? mergeScenes(
          { ...PLAIN, quality: { antialias: msaa, detail: 1 } },
          VARIATIONS[name as keyof typeof VARIATIONS],
        )
      : { look: name.replace('look-', '') as Scene['look'], forest: { repeat: true } };
    const input = mergeScenes(base, { forest: { count: trees, species } });
    const own = resolveScene(input, this.isCompared ? NO_LOOK : {});
    this.ownDetail = own.quality.detail;
    this.scene = { ...own, quality: { ...own.quality, detail: detail * this.ownDetail } };
    [this.width, this.height] = size;
    this.samples = this.scene.quality.antialias ? 4 : 1;
    this.path = new Path(this.scene, layOut(this.scene).side);
  }

  /** Any scene, with `models` in place of its species. Only `cards` fetches the model import. */
  static async create(
    name: string,
    trees: number,
    options: BenchOptions,
    models?: Species[],
  ): Promise<Workload> {
    if (models || name !== 'cards') return new Workload(name, trees, options, models);
    const { cardTree } = await import('./card-tree.ts');
    return new Workload(name, trees, options, [await cardTree()]);
  }

  get names(): { scene: string; trees: number } {
    return { scene: this.name, trees: this.trees };
  }

  /** Why no renderer can draw this, if so. */
  get refusal(): string | undefined {
    const isCrowded = this.name === 'planet' && this.trees > MOST_PLANET_TREES;
    return isCrowded ? `The planet has room for ${MOST_PLANET_TREES} trees.` : undefined;
  }

  /** The trees that the engine plants for this scene, with the LODs that rivals draw. */
  placement(): Promise<Placement> {
    const plant = async (): Promise<Placement> => {
      const growing = growWithRivalLods(this.scene.forest.species);
      const placement = await placeTrees(this.scene, growing);
      this.tallestTree = greatestValues(placement.models, MAX_PLANTED_SCALE).greatestHeight;
      return placement;
    };
    return (this.planted ??= plant());
  }

  async assets(): Promise<BenchAssets> {
    return (await import('./assets.ts')).assetsOf(this);
  }

  cameraAt(time: number): CameraPose {
    const pose = travelPose(this.scene.camera, this.path, time - PATH_SECONDS / 2);
    return { ...pose, heading: pose.heading + PAN * Math.sin((2 * Math.PI * time) / PATH_SECONDS) };
  }

  framesAlongPath(count: number): Frame[] {
    return timesAlongPath(count).map((time) => this.frameAt(time));
  }

  frameAt(time: number): Frame {
    const { scene, width, height, samples } = this;
    const camera = this.cameraAt(time);
    const view = lens(
      camera,
      scene.camera.fieldOfView,
      width / height,
      clearanceOf(camera, { bend: scene.bend, path: this.path, tallestTree: this.tallestTree }),
    );
    return {
      settings: scene,
      terrain: new Terrain(scene, camera),
      time,
      camera,
      lens: view,
      width,
      height,
      samples,
      detail: scene.quality.detail,
    };
  }
}

/** `count` evenly spaced times along the path, the first `shift` of a step from its start. */
export function timesAlongPath(count: number, shift = 0.5): number[] {
  return Array.from({ length: count }, (_, i) => ((i + shift) * PATH_SECONDS) / count);
}
