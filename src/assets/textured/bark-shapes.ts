import type { Rgb } from '../../scene/colour.ts';
import type { BarkName } from '../../scene/tree-defaults.ts';

/** What a kind of bark does to the mesh that wears it. */
export interface BarkShape {
  /** The side of its texture on a trunk, in metres. */
  tile: number;
  /** The mean of its texture. Paler colours than this cannot be reached. */
  level: number;
  /** From 0 to 1: how much moss grows on it, and how far its roots stand out. */
  moss: number;
  buttress: number;
  /** How far a trunk strays from round, as a share of its radius. */
  lumps: number;
  /** Multiplies the colour of limbs that are thinner than `radius` metres. */
  young?: { radius: number; tint: Rgb };
  /** Multiplies the colour of the old bark at the foot. */
  foot?: number;
}

const ROUGH = { tile: 0.72, level: 0.36, moss: 0.8, buttress: 0.8, lumps: 0.07 };

export const BARK_SHAPES: Record<BarkName, BarkShape> = {
  oak: ROUGH,
  birch: {
    tile: 0.75,
    level: 0.68,
    moss: 0.3,
    buttress: 0.35,
    lumps: 0.04,
    young: { radius: 0.04, tint: [0.1, 0.07, 0.06] },
    foot: 0.14,
  },
  beech: {
    ...ROUGH,
    tile: 0.7,
    level: 0.45,
    buttress: 0.8,
    lumps: 0.05,
    young: { radius: 0.06, tint: [0.55, 0.48, 0.42] },
  },
  spruce: { ...ROUGH, tile: 0.55, moss: 0.6, lumps: 0.03 },
  pine: {
    ...ROUGH,
    moss: 0.25,
    buttress: 0.45,
    lumps: 0.03,
    young: { radius: 0.2, tint: [1.9, 1.2, 0.75] },
  },
  cherry: { ...ROUGH, tile: 0.6, moss: 0.4, buttress: 0.5 },
  dead: { ...ROUGH, tile: 1.5, level: 0.45, moss: 0.85, lumps: 0.1 },
  stone: { ...ROUGH, tile: 0.95, level: 0.45, moss: 0.8 },
};
