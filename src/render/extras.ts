import type { Allocations } from '../gpu/allocations.ts';
import { allOf, type Kernel, type Resources } from '../gpu/pipeline.ts';
import type { RenderSettings } from '../scene/schema.ts';
import { createLayerKernel } from './forest/culler.ts';
import { HillShade } from './terrain/terrain-pass.ts';
import { featuresOf } from './world/features.ts';
import { bakeSoil } from './world/soil.ts';

interface Made {
  soil?: Resources;
  hillShade?: HillShade;
  cullLayers?: Kernel;
}

/** The parts of a renderer that only some settings need. Each is made once. */
export class Extras {
  private readonly making: { [Name in keyof Made]: Promise<NonNullable<Made[Name]>> } = {};

  constructor(
    private readonly memory: Allocations,
    private readonly overrides: { TILTS: number },
  ) {}

  prepare(settings: RenderSettings, hasGround = true): Promise<Made> {
    const { detailedGround, hills, farShadows } = featuresOf(settings);
    const { memory, making } = this;
    if (detailedGround && hasGround) making.soil ??= bakeSoil(memory);
    if (hills && farShadows) making.hillShade ??= HillShade.create(memory);
    if (settings.forest.layers.length > 0)
      making.cullLayers ??= createLayerKernel(memory.device, this.overrides);
    return allOf(making);
  }
}
