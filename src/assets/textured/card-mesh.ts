import { clamp, smoothstep } from '../../scene/easing.ts';
import type { Bounds } from '../bounds.ts';
import type { LightField } from '../light-field.ts';
import { length3 } from '../skeleton.ts';
import { chooseCards, type Candidates } from './card-choice.ts';
import { cardUv, halfWidthAt, type CardShape } from './card-shapes.ts';
import { middleOf, openSide, type ShadedCard } from './crown.ts';
import type { LodBuilder } from './lod-builder.ts';
import { CARD } from './materials.ts';
import { cross, dot, plus, scaled, unit, UP, type Vector } from '../vector.ts';

/** What a shading normal is made of. */
const NORMAL_BLEND = { card: 0.6, clump: 0.65, crown: 0.6, sky: 0.1 };

/** A rhombus's sides hang this share of its length below its stalk, so that it is never edge on. */
const FOLD = 0.15;

/** A card's area grows by this power of how many it stands for. Under 1, since the chosen overlap less. */
const ENLARGING = 0.89;

const STALK_GREEN: Vector = [0.09, 0.19, 0.035];

/** Approximates the light that leaves scatter, so that no shade is black. */
export function softened(ambientOcclusion: number): number {
  return 0.14 + 0.86 * Math.min(1.1 * ambientOcclusion, 1);
}

export interface CardPlan {
  count: number;
  /** The quads of each. */
  steps: number;
}

/** Strips lose their joints before any is left out. */
export function planCards(count: number, { outline, stalk }: CardShape, quads: number): CardPlan {
  const most = outline ? outline.length - 1 : 1;
  // Colours are per vertex, so a green stalk needs a quad of its own, and one to change colour in.
  const least = stalk ? 3 : 2;
  const steps = clamp(Math.floor(quads / Math.max(count, 1)), least, most);
  return { count: Math.min(count, Math.max(Math.floor(quads / steps), 1)), steps };
}

export class CardMesher {
  constructor(
    private readonly cards: ShadedCard[],
    private readonly candidates: Candidates,
    private readonly shape: CardShape,
    private readonly light: LightField,
    private readonly bounds: Bounds,
  ) {}

  add(builder: LodBuilder, { count, steps }: CardPlan): void {
    const { cards } = this;
    const enlargement = (cards.length / count) ** ENLARGING;
    const wanted = { count, enlargement, leastGain: 0 };
    const chosen = count < cards.length ? chooseCards(this.candidates, wanted) : cards.keys();
    for (const i of chosen) {
      if (this.shape.outline) this.addStrip(builder, cards[i], steps, enlargement);
      else this.addRhombus(builder, cards[i], Math.sqrt(enlargement));
    }
  }

  private addRhombus(builder: LodBuilder, card: ShadedCard, growth: number): void {
    const { axis, face } = card;
    const length = growth * card.length;
    // It grows more inward than outward, which keeps the crown's outline.
    const open = openSide(this.light.sample(middleOf(card), 0));
    const inward = this.shape.length ? 0.16 * (length - card.length) : 0;
    const middle = plus(middleOf(card), open, -inward);
    // It stands for twigs at many slants, so it is folded deeper.
    const edge = plus(middle, face, this.shape.length ? -FOLD * length * growth ** 0.35 : 0);
    const across = scaled(cross(axis, face), length);
    const half = this.shape.width / 2;
    // In this order the quad's diagonal is the stalk.
    this.addVertex(builder, card, plus(edge, across, -half), -half, 0.5);
    this.addVertex(builder, card, plus(middle, axis, -length / 2), 0, 0);
    this.addVertex(builder, card, plus(middle, axis, length / 2), 0, 1);
    this.addVertex(builder, card, plus(edge, across, half), half, 0.5);
    builder.grid(2, 2);
  }

  private addStrip(builder: LodBuilder, card: ShadedCard, steps: number, widening: number): void {
    const { arch = 0, outline = [] } = this.shape;
    // Only wider, since longer ones would hang out of the plant.
    const across = scaled(cross(card.axis, card.face), card.length * widening);
    const downward = unit(plus([0, -1, 0], card.axis, card.axis[1]));
    const bend = Math.min(arch, Math.acos(-card.axis[1])) + 1e-6;
    for (let row = 0; row <= steps; row++) {
      const y = row / steps;
      const ahead = plus(card.stalk, card.axis, (card.length * Math.sin(bend * y)) / bend);
      const middle = plus(ahead, downward, (card.length * (1 - Math.cos(bend * y))) / bend);
      // With fewer rows it cannot follow its outline, so it is wider at the ends.
      const half = halfWidthAt(this.shape, steps === outline.length - 1 ? y : 0.15 + 0.6 * y);
      this.addVertex(builder, card, plus(middle, across, -half), -half, y);
      this.addVertex(builder, card, plus(middle, across, half), half, y);
    }
    builder.grid(steps + 1, 2);
  }

  /** Stems crowd at a low plant's root, and its neighbours shade it there too. */
  private outsideHeart([x, y, z]: Vector, darkness: number): number {
    const { height, radius } = this.bounds;
    const out = length3(x / radius, y / height, z / radius);
    return 1 - darkness * smoothstep(0.95, 0.25, out);
  }

  private addVertex(
    builder: LodBuilder,
    card: ShadedCard,
    position: Vector,
    x: number,
    y: number,
  ): void {
    const { shape } = this;
    const lit = this.light.sample(position, 0);
    const open = openSide(lit);
    const isFlat = shape.isDry && !shape.length;
    let normal = plus(scaled(open, NORMAL_BLEND.crown), UP, NORMAL_BLEND.sky);
    const fromClump = unit(plus(position, card.clump, -1));
    normal = plus(normal, fromClump, NORMAL_BLEND.clump);
    // The light field is too coarse to know that a clump shades its own underside.
    const outside = shape.heart ? this.outsideHeart(position, shape.heart) : 1;
    const exposure = isFlat ? 1 : outside * (0.84 + 0.16 * fromClump[1]);
    normal = plus(normal, card.face, NORMAL_BLEND.card * Math.sign(dot(card.face, open)));
    const [u, v] = cardUv(shape, card.isMirrored ? -x : x, y);
    // Leaves at a twig's end are younger and get more light.
    const youth = shape.heart ? 0.35 + 0.25 * y + 0.75 * outside : 0.72 + 0.5 * y;
    const colour = scaled(y < (shape.stalk ?? 0) ? STALK_GREEN : card.colour, isFlat ? 1 : youth);
    builder.vertex(
      {
        position,
        normal: isFlat ? card.face : unit(normal),
        colour,
        ambientOcclusion: softened(exposure * lit[3]),
        u,
        v,
      },
      { material: CARD, level: shape.level, leafness: shape.isDry ? 0 : 1 },
    );
  }
}
