// What is on each kind of card. Colours are relative: white becomes the species' `leafColour`.
import type { Rgb } from '../../scene/colour.ts';
import { smoothstep } from '../../scene/easing.ts';
import type { LeafName } from '../../scene/tree-defaults.ts';
import { goldenSequence } from '../materials/golden-sequence.ts';
import type { FloatImage } from '../materials/resample.ts';
import { between, shuffled, type Random } from '../random.ts';
import { CARD_SHAPES, halfWidthAt } from '../textured/card-shapes.ts';
import { scaled } from '../vector.ts';
import { BLADES, type Blade } from './blades.ts';
import { CardCanvas, step, type Point, type Stamp } from './card-canvas.ts';
import { drawShoots, growShoots, JOINT, type Habit, type Joint } from './shoots.ts';

type Painter = (canvas: CardCanvas, random: Random) => void;

/** Brown, once a leaf's green has multiplied it. */
const WOOD: Rgb = [0.8, 0.3, 0.7];

function varied(random: Random, tone: number, hue = 0.16): Rgb {
  const warmth = between(random, -hue, hue);
  return [tone * (1 + warmth), tone, tone * (1 - 1.2 * warmth)];
}

function leafAt(at: Point, angle: number, length: number, random: Random): Stamp {
  return {
    at,
    angle,
    length: length * between(random, 0.72, 1.15),
    squash: 1 - 0.55 * random() ** 2,
    colour: varied(random, between(random, 0.78, 1.22)),
    fold: between(random, -0.16, 0.16),
  };
}

/** Stamps the leaves that fit on the card, in random order. The lowest lie in shade. */
function scatter(
  canvas: CardCanvas,
  blade: Blade,
  leaves: Stamp[],
  random: Random,
  shade = 0.4,
): void {
  const fitting = leaves.filter(({ at, angle, length, squash }) => {
    const middle = step(at, angle, 0.55 * length);
    const sides = [-1, 1].map((side) =>
      step(middle, angle + (side * Math.PI) / 2, 0.5 * length * blade.width * squash),
    );
    return [step(at, angle, length), ...sides].every((point) => canvas.holds(point));
  });
  shuffled(fitting, random).forEach((leaf, i) => {
    const light = 1 - shade * (1 - i / fitting.length);
    canvas.stamp(blade, { ...leaf, colour: scaled(leaf.colour, light) });
  });
}

interface Leafy {
  blade: () => Blade;
  /** Of a leaf, and between two, as shares of the card's length. */
  length: number;
  gap: number;
  /** A leaf's angle to its shoot, and how many more crowd at the tip. */
  spread: number;
  rosette: number;
}

function leavesOn(shoots: Joint[][], leafy: Omit<Leafy, 'blade'>, random: Random): Stamp[] {
  const { length, gap, spread, rosette } = leafy;
  const leaves: Stamp[] = [];
  for (const joints of shoots) {
    const first = leaves.length;
    let side = 1;
    for (let along = gap * random(); along < joints[0].left; along += gap) {
      const { at, angle } = joints[Math.round(along / JOINT)];
      const turn = (side = -side) * spread * between(random, 0.55, 1.35);
      leaves.push(leafAt(at, angle + turn, length, random));
    }
    const tip = joints[joints.length - 1];
    for (let i = 0; i < rosette; i++) {
      const turn = 0.75 * (i - (rosette - 1) / 2) + between(random, -0.25, 0.25);
      leaves.push(leafAt(tip.at, tip.angle + turn, length, random));
    }
    // Whole shoots are lighter or darker, which still shows when single leaves are too small to.
    const light = between(random, 0.62, 1.3);
    for (const leaf of leaves.slice(first)) leaf.colour = scaled(leaf.colour, light);
  }
  return leaves;
}

const TWIG: Habit = {
  forks: [0.115, 0.085],
  angle: 0.9,
  wander: 0.13,
  sweep: 0.004,
  spur: 0.085,
  margin: 0.05,
};

function broadleaf(leafy: Leafy, habit: Partial<Habit> = {}): Painter {
  return (canvas, random) => {
    const shoots = growShoots(canvas, { ...TWIG, ...habit }, random);
    drawShoots(canvas, shoots, 6, WOOD);
    const blade = leafy.blade();
    // Leaves in the shade of others thicken each shoot, and leave the gaps between shoots open.
    const shaded = leavesOn(shoots, { ...leafy, gap: 1.6 * leafy.gap, rosette: 0 }, random);
    for (const leaf of shaded) leaf.colour = scaled(leaf.colour, 0.5);
    scatter(canvas, blade, shaded, random, 0);
    scatter(canvas, blade, leavesOn(shoots, leafy, random), random);
  };
}

interface Needles {
  length: number;
  /** At each joint, over the last `tuft` of a shoot. */
  count: number;
  tuft: number;
  spread: number;
}

function conifer({ length, count, tuft, spread }: Needles, habit: Partial<Habit>): Painter {
  return (canvas, random) => {
    const shoots = growShoots(canvas, { ...TWIG, ...habit }, random);
    drawShoots(canvas, shoots, 6, WOOD);
    shuffled(shoots, random).forEach((joints, index) => {
      const light = (0.5 + (0.5 * index) / shoots.length) * between(random, 0.75, 1.25);
      for (const { at, angle, left } of joints) {
        // This year's growth, at the tips, is paler and yellower.
        const fresh = smoothstep(0.07, 0.01, left);
        for (let i = 0; left < tuft && i < count; i++) {
          const foot = step(at, angle, JOINT * random());
          const turn = spread * between(random, -1, 1);
          const end = step(foot, angle + 1.2 * Math.sin(turn), length * between(random, 0.75, 1.1));
          const tone = light * between(random, 0.55, 1) * (1 + 0.45 * fresh);
          const colour: Rgb = [tone * (1 + 0.25 * fresh), tone, tone * (1 - 0.25 * fresh)];
          if (canvas.holds(end)) canvas.line(foot, end, 1.5, colour, 0.6);
        }
      }
    });
  };
}

const cherry: Painter = (canvas, random) => {
  const shoots = growShoots(
    canvas,
    { ...TWIG, forks: [0.085, 0.1], spur: 0.12, margin: 0.035 },
    random,
  );
  drawShoots(canvas, shoots, 7, [0.07, 0.06, 0.05]);
  const young = leavesOn(shoots, { length: 0.05, gap: 0.12, spread: 0.7, rosette: 1 }, random);
  for (const leaf of young) leaf.colour = [0.3, 0.42, 0.1];
  scatter(canvas, BLADES.beech(), young, random);
  const flowers = shoots.flat().flatMap(({ at }, joint) => {
    if (joint % 4) return [];
    const blush = between(random, 0.78, 1.12);
    return Array.from({ length: 2 + Math.floor(5 * random()) }, (): Stamp => {
      const angle = 2 * Math.PI * random();
      const flower = leafAt(step(at, angle, 0.012 * random()), angle, 0.04, random);
      return { ...flower, fold: 0, colour: [1, blush, blush ** 0.7] };
    });
  });
  scatter(canvas, BLADES.blossom(), flowers, random, 0.22);
};

/** Strands that hang side by side. They end at different heights, or the curtain would have a hem. */
const willow: Painter = (canvas, random) => {
  const shoots = [-0.125, 0.07, -0.075, 0.125, 0.022, -0.026].map((side, strand) => {
    const length = [0.72, 0.6, 0.95, 0.86, 0.48, 0.8][strand];
    const phase = 6 * random();
    const place = (y: number): Point => [
      side * (1 - Math.exp(-7 * y)) + 0.006 * Math.sin(14 * y + phase),
      y,
    ];
    return Array.from({ length: Math.round(length / JOINT) + 1 }, (_, i): Joint => {
      const [at, next] = [place(i * JOINT), place((i + 1) * JOINT)];
      return {
        at,
        angle: Math.atan2(next[0] - at[0], JOINT),
        left: Math.max(length - i * JOINT - JOINT, 0),
        order: 1,
      };
    });
  });
  drawShoots(canvas, shoots, 2, [1.1, 0.8, 0.6]);
  const leaves = leavesOn(shoots, { length: 0.06, gap: 0.008, spread: 0.42, rosette: 1 }, random);
  scatter(canvas, BLADES.willow(), leaves, random);
};

const bare: Painter = (canvas, random) => {
  const habit = { forks: [0.1, 0.06, 0.045], angle: 0.65, spur: 0.24, margin: 0.005 };
  drawShoots(canvas, growShoots(canvas, { ...TWIG, ...habit }, random), 9, [1, 1, 1]);
};

const fern: Painter = (canvas, random) => {
  const blade = BLADES.pinna();
  for (let y = 0.14, side = 1; y < 0.97; y += 0.029 * (1.15 - 0.75 * y), side = -side) {
    const angle = side * (1.45 - 0.45 * y + between(random, -0.05, 0.05));
    const length = halfWidthAt(CARD_SHAPES.fern, y + 0.04) * between(random, 0.9, 1) + 0.004;
    const colour = varied(random, between(random, 0.85, 1.05) + 0.25 * y, 0.07);
    canvas.stamp(blade, { at: [0, y], angle, length, squash: 1, colour, fold: 0.08 });
  }
  canvas.line([0, 0], [0, 0.5], 4, [1.1, 0.8, 0.6]);
  canvas.line([0, 0.5], [0, 0.97], 2, [1.2, 1.1, 0.7]);
};

/** The card's lower part is green whatever the flowers' colour, so the heads keep above it. */
const flowers: Painter = (canvas, random) => {
  const heads: Stamp[] = [];
  const leaves: Stamp[] = [];
  for (let stem = 0; stem < 11; stem++) {
    const foot: Point = [between(random, -0.2, 0.2), 0.01];
    const head: Point = [0.075 * (stem - 5), 0.6 + 0.32 * goldenSequence(stem)];
    const along = (t: number): Point => [foot[0] + (head[0] - foot[0]) * t ** 1.2, head[1] * t];
    for (let t = 0; t < 0.95; t += 0.1) {
      const isLow = along(t)[1] < 0.42;
      canvas.line(along(t), along(t + 0.1), 4, isLow ? [0.8, 0.8, 0.8] : [0.12, 0.26, 0.05]);
      for (const side of along(t)[1] < 0.3 ? [-1, 1] : []) {
        leaves.push(leafAt(along(t), side * between(random, 0.3, 1.2), 0.22, random));
      }
    }
    const flower = leafAt(head, between(random, 1.1, 2), 0.13, random);
    const at = step(head, flower.angle, -flower.length / 2);
    heads.push({ ...flower, at, colour: [1.3, 1.3, 1.3] });
  }
  scatter(canvas, BLADES.willow(), leaves, random);
  scatter(canvas, BLADES.daisy(), heads, random, 0.15);
};

const litter: Painter = (canvas, random) => {
  const place = (): Point => step([0, 0.5], 2 * Math.PI * random(), 0.45 * random() ** 0.6);
  for (const blade of [BLADES.beech(), BLADES.maple(), BLADES.oak()]) {
    const leaves = Array.from({ length: 36 }, (): Stamp => {
      const colour = varied(random, between(random, 0.5, 1.5), 0.16);
      return { ...leafAt(place(), 2 * Math.PI * random(), 0.1, random), colour };
    });
    scatter(canvas, blade, leaves, random);
  }
};

const PAINTERS: Record<LeafName, Painter> = {
  oak: broadleaf(
    { blade: BLADES.oak, length: 0.095, gap: 0.04, spread: 0.9, rosette: 4 },
    { wander: 0.2 },
  ),
  birch: broadleaf(
    { blade: BLADES.birch, length: 0.058, gap: 0.033, spread: 0.8, rosette: 1 },
    { forks: [0.095, 0.08], angle: 0.75, sweep: 0.02, spur: 0.11, wander: 0.08, margin: 0.025 },
  ),
  beech: broadleaf(
    { blade: BLADES.beech, length: 0.075, gap: 0.028, spread: 0.85, rosette: 1 },
    { forks: [0.105, 0.065], spur: 0.1, margin: 0.04 },
  ),
  maple: broadleaf({ blade: BLADES.maple, length: 0.105, gap: 0.068, spread: 1.1, rosette: 3 }),
  shrub: broadleaf(
    { blade: BLADES.beech, length: 0.11, gap: 0.075, spread: 0.9, rosette: 2 },
    { forks: [0.14, 0.11] },
  ),
  spruce: conifer(
    { length: 0.021, count: 13, tuft: 1, spread: 1.3 },
    { forks: [0.056, 0.05], angle: 0.85, wander: 0.05, spur: 0.13, margin: 0.018 },
  ),
  pine: conifer(
    { length: 0.062, count: 12, tuft: 0.16, spread: 1 },
    { forks: [0.085, 0.08], angle: 0.85, sweep: 0.012, spur: 0.13, margin: 0.05 },
  ),
  willow,
  cherry,
  fern,
  flowers,
  litter,
  none: bare,
};

export function paintFoliage(name: LeafName, random: Random): FloatImage {
  const canvas = new CardCanvas(CARD_SHAPES[name]);
  PAINTERS[name](canvas, random);
  return canvas.image;
}
