import type { Timeline } from '../audio/timeline.ts';
import { Allocations } from '../gpu/allocations.ts';
import { allOf, type Resources } from '../gpu/pipeline.ts';
import type { RenderSettings } from '../scene/schema.ts';
import { Extras } from './extras.ts';
import { ContactShade } from './forest/contact.ts';
import { createCullingPipelines, type CullingPipelines } from './forest/culler.ts';
import { Rings } from './forest/rings.ts';
import { SharedResources } from './shared.ts';
import type { HillShade } from './terrain/terrain-pass.ts';
import { ViewPipelineCache, type ViewPipelines } from './view-pipelines.ts';
import { ViewRenderer, type BegunFrame } from './view-renderer.ts';
import type { View } from './view.ts';
import { featuresOf } from './world/features.ts';
import type { Frame } from './world/frame.ts';
import { bakeNoise } from './world/noise.ts';

// A view that has not been drawn for this many frames gives its memory back.
const IDLE_FRAMES = 120;

/** What a frame shows, from whichever view. */
export interface FrameContents extends Omit<BegunFrame, 'resources'> {
  /** Its camera decides the LODs and the bend for every view. */
  frame: Frame;
  timeline: Timeline;
  /** The time on the timeline, and whether the analysis is known to have reached it. */
  music: { time: number; exact: boolean };
  /** Extra resources from an embedding host, such as `pushers`. */
  resources?: Resources;
}

/** A view whose draw list is recorded. */
export interface CulledView {
  /** What its passes read, by their WGSL names. */
  resources: Resources;
  /** Changes the pass's pipeline, bind group 0 and index buffer. */
  draw: (pass: GPURenderPassEncoder) => void;
  /** Can draw the same list again with other pipelines, and count it. */
  renderer: ViewRenderer;
  pipelines: ViewPipelines;
}

export interface RendererStats {
  trees: number;
  /** Trees that passed culling. Far ones stand for their neighbours too. */
  treesDrawn: number;
  triangles: number;
  gpuBytes: number;
}

interface Parts {
  memory: Allocations;
  extras: Extras;
  culling: CullingPipelines;
  noise: GPUTexture;
  rings: Rings;
  contactShade: ContactShade;
}

/**
 * The one renderer. A frame is `beginFrame`, and then for each view `cull` and its `draw`, in a
 * pass of the caller's. Uniforms are written to the queue, so submit a frame before the next begins.
 */
export class Renderer {
  private readonly shared: SharedResources;
  private readonly views = new Map<string, { renderer: ViewRenderer; lastFrame: number }>();
  private readonly resources: Resources = {};
  private hillShade?: HillShade;
  private begun?: BegunFrame;
  private frames = 0;

  private constructor(
    private readonly parts: Parts,
    private readonly pipelines: ViewPipelineCache,
  ) {
    this.shared = new SharedResources(parts.memory, parts.noise);
  }

  /** What `expected` settings need is compiled beside the rest, rather than after it. */
  static async create(
    device: GPUDevice,
    pipelines = new ViewPipelineCache(device),
    { isHosted = false, expected }: { isHosted?: boolean; expected?: RenderSettings } = {},
  ): Promise<Renderer> {
    const memory = new Allocations(device);
    const overrides = { TILTS: Number(isHosted) };
    const extras = new Extras(memory, overrides);
    // A failure comes again from `prepare`.
    if (expected) extras.prepare(expected).catch(() => {});
    return new Renderer(
      await allOf({
        memory,
        extras,
        culling: createCullingPipelines(device, overrides),
        noise: bakeNoise(device),
        rings: Rings.create(memory),
        contactShade: ContactShade.create(device),
      }),
      pipelines,
    );
  }

  get bytes(): number {
    const views = [...this.views.values()];
    return views.reduce((sum, view) => sum + view.renderer.memory.bytes, this.parts.memory.bytes);
  }

  /** Makes what only some settings need. A frame that comes sooner goes without it. */
  async prepare(settings: RenderSettings, hasGround = true): Promise<void> {
    const { extras, culling } = this.parts;
    const { soil, hillShade, cullLayers } = await extras.prepare(settings, hasGround);
    culling.cullLayers ??= cullLayers;
    Object.assign(this.shared.byName, soil);
    this.hillShade = hillShade;
  }

  /** Works out what all views share: the music, the rings, and the shade of trees and hills. */
  beginFrame(encoder: GPUCommandEncoder, contents: FrameContents): Resources {
    const { frame, forest, timeline, music, path, fog } = contents;
    const { rings, contactShade } = this.parts;
    const features = featuresOf(frame.settings);
    const shadesGround = features.contactShade && path !== undefined;
    this.shared.write(frame);
    forest.lookFrom(frame);
    const resources = Object.assign(this.resources, this.shared.byName, forest.resources);
    Object.assign(resources, contents.resources);
    resources.music = timeline.music;

    if (shadesGround) encoder.clearBuffer(this.shared.byName.contactShade);
    const pass = encoder.beginComputePass({ label: 'music' });
    timeline.record(pass, music.time, music.exact);
    if (features.rings) rings.record(pass, frame.settings.rings, resources);
    if (shadesGround) contactShade.record(pass, forest, resources);
    if (features.hills && features.farShadows) this.hillShade?.record(pass, resources);
    pass.end();

    this.begun = { forest, resources, path, fog };
    this.freeViews(++this.frames - IDLE_FRAMES);
    return resources;
  }

  /** Records the passes that decide what a view shows. */
  cull(encoder: GPUCommandEncoder, view: View): CulledView {
    const { begun, parts } = this;
    if (!begun) throw new Error('A view was culled before its frame began.');
    const renderer =
      this.views.get(view.name)?.renderer ??
      new ViewRenderer(parts.memory.device, view.name, parts.culling);
    this.views.set(view.name, { renderer, lastFrame: this.frames });
    const pipelines = this.pipelines.get(
      view.pass,
      view.frame.settings,
      begun.forest.models.materials,
    );
    const resources = renderer.cull(encoder, begun, view, pipelines);
    return { resources, renderer, pipelines, draw: (pass) => renderer.draw(pass, pipelines) };
  }

  /** What the view `name` drew in its last frame that was submitted. */
  async counts(name: string): Promise<Pick<RendererStats, 'treesDrawn' | 'triangles'>> {
    return this.views.get(name)?.renderer.culler.counts() ?? { treesDrawn: 0, triangles: 0 };
  }

  /** Frees a view's lists now, rather than once it has gone unused for long. */
  release(name: string): void {
    this.views.get(name)?.renderer.memory.destroy();
    this.views.delete(name);
  }

  destroy(): void {
    this.begun = undefined;
    this.freeViews(Infinity);
    this.parts.memory.destroy();
    this.parts.noise.destroy();
  }

  private freeViews(lastUsedBefore: number): void {
    for (const [name, { lastFrame }] of this.views) {
      if (lastFrame < lastUsedBefore) this.release(name);
    }
  }
}
