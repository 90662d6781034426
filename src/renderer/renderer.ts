import type { Timeline } from '../audio/timeline.ts';
import { Forest, plantingOf } from '../forest/forest.ts';
import type { Placement } from '../forest/placement.ts';
import {
  createVisibilityKernels,
  Visibility,
  type VisibilityKernels,
} from '../forest/visibility.ts';
import type { Wave } from '../forest/waves.ts';
import { Allocations, Remade } from '../gpu/allocations.ts';
import { allOf, type Resources } from '../gpu/pipeline.ts';
import type { Scene } from '../scene/schema.ts';
import { lens, travelPose, type CameraPose } from '../world/camera.ts';
import { featuresOf } from '../world/features.ts';
import type { Frame } from '../world/frame.ts';
import { bakeNoise } from '../world/noise.ts';
import { cameraView, sunView } from '../world/view.ts';
import { createPasses, type Passes } from './passes.ts';
import { SharedResources } from './shared.ts';
import { makeShadowTarget, makeTargets, type ShadowTarget, type Targets } from './targets.ts';

export interface FrameRequest {
  /** Song time, in seconds. */
  time: number;
  /** An `rgba8unorm` texture with `STORAGE_BINDING` usage. */
  target: GPUTexture;
  /** False in playback, which may run ahead of the analysis. */
  exact: boolean;
  /** The camera; left out, it travels along the path. */
  camera?: CameraPose;
  /** Clicks on trees, in order of time. */
  waves?: readonly Wave[];
  /** For a slow GPU: the share of the target's width and height to draw, a factor on detail, and no anti-aliasing. */
  resolution?: number;
  detail?: number;
  antialias?: boolean;
}

export interface RendererStats {
  trees: number;
  /** Trees that passed culling. Far ones stand for their neighbours too. */
  treesDrawn: number;
  triangles: number;
  gpuBytes: number;
}

/** A scene, and what was built for it. */
interface Stage {
  scene: Scene;
  forest: Forest;
  passes: Passes;
}

/** Draws frames of a scene into encoders and targets that it is given. */
export class Renderer {
  private readonly memory: Allocations;
  private readonly shared: SharedResources;
  private readonly visibility: Visibility;
  private readonly targets: Remade<Targets>;
  private readonly shadowTarget: Remade<ShadowTarget>;
  private destroyed = false;

  private constructor(
    private readonly device: GPUDevice,
    private readonly timeline: Timeline,
    private readonly kernels: VisibilityKernels,
    private readonly noise: GPUTexture,
    private stage: Stage,
  ) {
    this.memory = new Allocations(device);
    this.shared = new SharedResources(this.memory, timeline.music, noise);
    this.visibility = new Visibility(this.memory, 'camera', kernels);
    this.targets = new Remade(this.memory);
    this.shadowTarget = new Remade(this.memory);
  }

  static async create(device: GPUDevice, scene: Scene, timeline: Timeline): Promise<Renderer> {
    // Shaders compile on other threads while this one grows and plants the trees.
    const compiling = createVisibilityKernels(device);
    const { kernels, noise, passes, forest } = await allOf({
      kernels: compiling,
      noise: bakeNoise(device),
      passes: createPasses(device, featuresOf(scene), compiling),
      forest: Forest.plant(device, scene),
    });
    return new Renderer(device, timeline, kernels, noise, { scene, forest, passes });
  }

  /** Where the trees stand, and the path between them. */
  get placement(): Placement {
    return this.stage.forest.placement;
  }

  /** Rebuilds only what the change calls for. Frames show the old scene until then, or if it is refused. */
  async setScene(scene: Scene): Promise<void> {
    const old = this.stage;
    const features = featuresOf(scene);
    const replant = plantingOf(scene) !== plantingOf(old.scene);
    const recompile = JSON.stringify(features) !== JSON.stringify(featuresOf(old.scene));
    const forest = replant ? await Forest.plant(this.device, scene) : old.forest;
    const passes = recompile
      ? await createPasses(this.device, features, Promise.resolve(this.kernels))
      : old.passes;
    this.stage = { scene, forest, passes };
    if (replant) old.forest.memory.destroy();
    if (recompile) old.passes.memory.destroy();
    if (this.destroyed) this.destroy();
  }

  /** Records one frame. Its uniforms are written to the queue, so submit it before recording the next. */
  record(encoder: GPUCommandEncoder, request: FrameRequest): void {
    const { scene, forest, passes } = this.stage;
    const frame = this.describe(request);
    const surfaces = (frame.samples > 1 && passes.antialiased) || passes.aliased;
    const targets = this.targets.get([frame.width, frame.height, frame.samples], (memory) =>
      makeTargets(memory, frame),
    );
    const fromSun = sunView(frame);
    const shadowSize = passes.shadows ? fromSun.size[0] : 1;
    const shadowTarget = this.shadowTarget.get([shadowSize], (memory) =>
      makeShadowTarget(memory, shadowSize),
    );

    this.shared.write(frame, request.waves ?? []);
    forest.lookFrom(frame.camera, scene);
    const seen = this.visibility.begin(encoder, frame, cameraView(frame), forest);
    const sunlit = passes.shadows?.visibility.begin(encoder, frame, fromSun, forest);
    if (passes.contactShade) encoder.clearBuffer(this.shared.byName.contactShade);
    const resources: Resources = {
      ...this.shared.byName,
      view: seen.view,
      sunView: (sunlit ?? seen).view,
      shadowMap: shadowTarget.shadowMap,
      drawn: targets.drawn,
      composed: targets.composed,
    };

    const deciding = encoder.beginComputePass({ label: 'music and visibility' });
    this.timeline.record(deciding, frame.time, request.exact);
    passes.rings?.record(deciding, scene.rings, resources);
    passes.contactShade?.record(deciding, forest, resources);
    sunlit?.cull(deciding, resources);
    seen.cull(deciding, resources);
    deciding.end();

    if (sunlit && passes.shadows) {
      const casting = encoder.beginRenderPass(shadowTarget.pass);
      sunlit.draw(casting, passes.shadows.drawing, { ...resources, view: sunlit.view });
      casting.end();
    }

    const drawing = encoder.beginRenderPass(targets.pass);
    seen.draw(drawing, surfaces.trees, resources);
    surfaces.ground.draw(drawing, frame, forest.placement.path, resources);
    drawing.end();

    const finishing = encoder.beginComputePass({ label: 'sky and tone' });
    passes.sky.record(finishing, frame, resources);
    passes.finish.record(finishing, frame, resources, request.target);
    finishing.end();
  }

  /** Of the last frame submitted. */
  async stats(): Promise<RendererStats> {
    const { forest, passes } = this.stage;
    const gpuBytes = this.memory.bytes + forest.memory.bytes + passes.memory.bytes;
    return { trees: forest.placement.count, gpuBytes, ...(await this.visibility.counts()) };
  }

  destroy(): void {
    this.destroyed = true;
    for (const owner of [
      this.memory,
      this.noise,
      this.stage.forest.memory,
      this.stage.passes.memory,
    ])
      owner.destroy();
  }

  private describe({
    time,
    target,
    resolution = 1,
    detail = 1,
    antialias = true,
    ...request
  }: FrameRequest): Frame {
    const { scene, forest } = this.stage;
    const camera =
      request.camera ??
      travelPose(scene.camera, forest.placement.path, time + this.timeline.extraTravel(time));
    const samples = antialias && scene.quality.antialias ? 4 : 1;
    // Occlusion keeps a depth for every sample in one buffer. A picture too large for that is scaled up.
    const fitting = Math.sqrt(
      this.device.limits.maxStorageBufferBindingSize / (4 * samples * target.width * target.height),
    );
    const [width, height] = [target.width, target.height].map((pixels) =>
      Math.max(1, Math.floor(pixels * Math.min(resolution, fitting))),
    );
    return {
      scene,
      time,
      camera,
      lens: lens(camera, scene.camera.fieldOfView, target.width / target.height),
      width,
      height,
      samples,
      detail: scene.quality.detail * detail,
    };
  }
}
