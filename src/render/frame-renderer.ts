import type { Timeline } from '../audio/timeline.ts';
import type { Placement } from './forest/placement.ts';
import type { FrameState } from './frame-state.ts';
import { PostProcess } from './post-process.ts';
import { Allocations } from '../gpu/allocations.ts';
import type { RenderSettings } from '../scene/schema.ts';
import { clearanceOf, lens } from './world/camera.ts';
import type { Drawn, Pick } from './picking.ts';
import { Renderer, type RendererStats } from './renderer.ts';
import { PreparedSettings, type Prepared } from './prepared.ts';
import { ViewPipelineCache, type ViewPipelines } from './view-pipelines.ts';
import { Terrain } from './terrain/terrain.ts';
import { cameraPass, needsNoPostProcess, SHADOW_PASS, Targets } from './targets.ts';
import { cameraView, depthAttachment, SELF_SHADOW_BIAS, sunView, type Shadows } from './view.ts';
import { featuresOf } from './world/features.ts';
import type { Frame } from './world/frame.ts';
import type { Path } from './world/path.ts';

// The sun's map is coarser far from the camera, so its bias grows by this share of the depth.
const SHADOW_BIAS_PER_METRE = 0.015;

// The largest picking radius, as a share of the picture's height.
const MOST_REACH = 0.08;

/** A frame's state, and where and how well to draw it. */
export interface FrameRequest extends FrameState {
  /** From `createPicture`, in the renderer's picture format. */
  target: GPUTexture;
  /** False in playback, which may run ahead of the analysis. */
  exact: boolean;
  /** For a slow GPU: the share of the target's width and height to draw, a factor on detail, and no anti-aliasing. */
  resolution?: number;
  detail?: number;
  antialias?: boolean;
}

function describe(request: FrameRequest, path: Path, tallestTree: number): Frame {
  const {
    settings,
    camera,
    fieldOfView,
    target,
    resolution = 1,
    detail = 1,
    antialias = true,
  } = request;
  const [width, height] = [target.width, target.height].map((pixels) =>
    Math.max(1, Math.floor(pixels * resolution)),
  );
  const terrain = new Terrain(settings, camera);
  const clearance = clearanceOf(camera, {
    bend: settings.bend,
    path,
    tallestTree,
    steepestSlope: terrain.steepest,
  });
  return {
    ...request,
    terrain,
    lens: lens(camera, fieldOfView, target.width / target.height, clearance),
    width,
    height,
    samples: antialias && settings.quality.antialias ? 4 : 1,
    detail: settings.quality.detail * detail,
  };
}

/** Draws the engine's pictures: the renderer's sun and camera views in targets of its own, and the effects after them. */
export class FrameRenderer {
  private readonly targets: Targets;
  /** The last frame, whose lists are still on the GPU. */
  drawn?: Drawn;
  /** The id pass's pipelines, for flat and for hilly ground. */
  private readonly idPipelines: Promise<ViewPipelines>[] = [];

  private constructor(
    private readonly device: GPUDevice,
    private readonly timeline: Timeline,
    private readonly renderer: Renderer,
    private readonly prepared: PreparedSettings,
    private readonly memory: Allocations,
    private readonly postProcess: PostProcess,
  ) {
    this.targets = new Targets(memory);
  }

  static async create(
    device: GPUDevice,
    settings: RenderSettings,
    coming: Timeline | Promise<Timeline>,
    pictureFormat: GPUTextureFormat = 'rgba8unorm',
  ): Promise<FrameRenderer> {
    const pipelines = new ViewPipelineCache(device);
    const prepared = new PreparedSettings(device, pipelines, pictureFormat);
    const compiling = Renderer.create(device, pipelines, { expected: settings });
    const memory = new Allocations(device);
    const postProcess = PostProcess.create(memory, pictureFormat);
    const [outcome] = await Promise.allSettled([
      prepared.prepare([settings]),
      coming,
      compiling.then((renderer) => renderer.prepare(settings)),
      postProcess.then((created) => created.prepare(settings)),
    ]);
    const created = new FrameRenderer(
      device,
      await coming,
      await compiling,
      prepared,
      memory,
      await postProcess,
    );
    if (outcome.status === 'fulfilled') return created;
    created.destroy();
    throw outcome.reason;
  }

  /** Where the trees stand, and the path between them. */
  get placement(): Placement {
    return this.preparedFor().forest.placement;
  }

  /**
   * Builds only what the change calls for, and keeps `others` ready for frames that ask for them.
   * The old ones can be drawn until then, or if the new ones are refused. Calls must not overlap.
   */
  async prepare(settings: RenderSettings, others: readonly RenderSettings[] = []): Promise<void> {
    const all = [settings, ...others];
    await Promise.all(
      all.flatMap((each) => [this.renderer.prepare(each), this.postProcess.prepare(each)]),
    );
    await this.prepared.prepare(all);
    if (this.drawn && this.prepared.get(this.drawn.frame.settings) === undefined)
      this.drawn = undefined;
  }

  /** Whether a frame may ask for `settings`: their forest and effects have been prepared. */
  canDraw(settings: RenderSettings): boolean {
    return this.prepared.get(settings) !== undefined;
  }

  /** Records one frame. Its uniforms are written to the queue, so submit it before recording the next. */
  record(encoder: GPUCommandEncoder, request: FrameRequest): void {
    const { renderer, targets, timeline } = this;
    const { time, exact, target } = request;
    const { forest, effects } = this.preparedFor(request.settings);
    const { path } = forest.placement;
    const frame = describe(request, path, forest.greatestHeight);
    const transparent = effects.visibleAt('world', frame);
    frame.hasTransparency = transparent.length > 0;
    const { settings, width, height, samples } = frame;
    const music = { time, exact };
    renderer.beginFrame(encoder, { frame, forest, path, timeline, music });
    const shadows = this.castShadows(encoder, frame, forest.greatestHeight);

    const isWholeSize = width === target.width && height === target.height;
    const isDirect = samples === 1 && isWholeSize && needsNoPostProcess(settings);
    const format = cameraPass(this.device, settings, samples, isDirect ? target.format : undefined);
    const seen = renderer.cull(encoder, cameraView(frame, format, shadows));
    const picture = targets.pictureViews(target);
    const drawn = isDirect ? picture.light : targets.drawn(frame);
    const drawnDepth = targets.drawnDepth(frame);
    const pass = encoder.beginRenderPass({
      label: 'camera',
      colorAttachments: [targets.covered(drawn, frame.hasTransparency)],
      depthStencilAttachment: depthAttachment(drawnDepth, isDirect ? 'discard' : 'store'),
    });
    const { resources } = seen;
    seen.draw(pass);
    for (const record of transparent) record(pass, frame, resources, target);
    pass.end();
    this.drawn = { frame, view: seen.renderer };

    if (!isDirect) {
      const light = encoder.beginComputePass({ label: 'sky and glows' });
      this.postProcess.compose(light, frame, resources, [drawn, drawnDepth]);
      for (const record of effects.visibleAt('light', frame))
        record(light, frame, resources, target);
      light.end();
      const colorAttachments = [targets.covered(picture.bytes)];
      const tone = encoder.beginRenderPass({ label: 'tone', colorAttachments });
      this.postProcess.mapTone(tone, frame, resources);
      tone.end();
    }

    const overlays = effects.visibleAt('overlay', frame);
    if (overlays.length === 0) return;
    const overlay = encoder.beginRenderPass({
      label: 'overlays',
      colorAttachments: [{ view: picture.bytes, loadOp: 'load', storeOp: 'store' }],
    });
    for (const record of overlays) record(overlay, frame, resources, target);
    overlay.end();
  }

  /**
   * The tree at a point of the last frame, from 0 to 1 across and down; or else the nearest within
   * `reach`, as a share of its height. No frame waits for it.
   */
  async pick(u: number, v: number, reach = 0): Promise<Pick | null> {
    const { createIdPipelines, pickTree } = await import('./picking.ts');
    const hasHills = this.drawn?.frame.terrain.heightmap !== undefined;
    const pipelines = await (this.idPipelines[Number(hasHills)] ??= createIdPipelines(this.device, {
      hasHills,
    }));
    if (!this.drawn || !(u >= 0 && u <= 1 && v >= 0 && v <= 1)) return null;
    const { width, height } = this.drawn.frame;
    const pixel = [
      Math.min(Math.floor(u * width), width - 1),
      Math.min(Math.floor(v * height), height - 1),
    ];
    return pickTree(
      this.device,
      pipelines,
      this.drawn,
      pixel,
      Math.round(Math.min(reach, MOST_REACH) * height),
    );
  }

  /** Of the last frame submitted. */
  async stats(): Promise<RendererStats> {
    const gpuBytes = this.memory.bytes + this.renderer.bytes + this.prepared.bytes;
    return { trees: this.placement.count, gpuBytes, ...(await this.renderer.counts('camera')) };
  }

  destroy(): void {
    this.drawn = undefined;
    for (const owner of [this.memory, this.renderer, this.prepared]) owner.destroy();
  }

  private castShadows(
    encoder: GPUCommandEncoder,
    frame: Frame,
    tallestTree: number,
  ): Shadows | undefined {
    if (!featuresOf(frame.settings).shadows) {
      this.targets.releaseShadowMap();
      return void this.renderer.release('sun');
    }
    const projection = sunView(frame, SHADOW_PASS, tallestTree);
    const map = this.targets.shadowMap(projection.size[0]);
    const casters = this.renderer.cull(encoder, projection);
    const pass = encoder.beginRenderPass({
      label: 'sun',
      colorAttachments: [],
      depthStencilAttachment: depthAttachment(map, 'store'),
    });
    casters.draw(pass);
    pass.end();
    return {
      map,
      projection,
      bias: [SELF_SHADOW_BIAS / frame.settings.shadows.detail, SHADOW_BIAS_PER_METRE],
    };
  }

  private preparedFor(settings = this.prepared.settingsList[0]): Prepared {
    const found = settings && this.prepared.get(settings);
    if (!found) throw new Error('The renderer was destroyed, or has not prepared these settings.');
    return found;
  }
}
