import type { Recipe } from '../scene/sections/species.ts';
import { barkStyle, ringSpacing } from './bark-style.ts';
import { areaVectors, lengths, shadeLeaves } from './foliage.ts';
import { BarkPlanner } from './levels/bark-plan.ts';
import { buildLevels } from './levels/levels.ts';
import type { Bounds } from './levels/view.ts';
import { LightField } from './light-field.ts';
import { findLimbs } from './limbs.ts';
import { derive } from './lsystem/derive.ts';
import { parseGrammar } from './lsystem/grammar.ts';
import { Turtle } from './lsystem/turtle.ts';
import type { TreeModel } from './model.ts';
import { Palette } from './palette.ts';
import { giveProportions } from './proportions.ts';
import { seededRandom, type Random } from './random.ts';
import type { Skeleton } from './skeleton.ts';

export const DEFAULT_BARK = '#5c4a3a';
export const DEFAULT_LEAF = '#4c7a2c';

export function drawSkeleton(recipe: Recipe, random: Random): Skeleton {
  const turtle = new Turtle(recipe, random);
  derive(parseGrammar(recipe), recipe.steps, random, turtle);
  return turtle.skeleton;
}

function boundsOf(lists: ArrayLike<number>[]): Bounds {
  let height = 0;
  let squared = 0;
  for (const points of lists) {
    for (let i = 0; i < points.length; i += 3) {
      height = Math.max(height, points[i + 1]);
      squared = Math.max(squared, points[i] * points[i] + points[i + 2] * points[i + 2]);
    }
  }
  return { height, radius: Math.sqrt(squared) };
}

export function buildTree(recipe: Recipe): TreeModel {
  const random = seededRandom(recipe.seed);
  const skeleton = drawSkeleton(recipe, random);
  giveProportions(skeleton, recipe);
  const { nodes, leaves } = skeleton;
  const faces = areaVectors(leaves.corners);
  const areas = lengths(faces);
  const light = new LightField(skeleton, areas);
  const cards = shadeLeaves(
    skeleton,
    faces,
    light,
    new Palette(recipe.leafColour ?? DEFAULT_LEAF),
    random,
  );
  const spacing = (radius: number): number => ringSpacing(recipe.barkMarks, radius);
  const wood = findLimbs(nodes, light, spacing);
  const style = barkStyle(
    wood,
    new Palette(recipe.barkColour ?? DEFAULT_BARK),
    recipe.barkMarks,
    random,
  );
  const planner = new BarkPlanner(wood, (ring) => spacing(wood.radii[ring]) < Infinity);
  const bounds = boundsOf([nodes.positions, leaves.corners]);
  const levels = buildLevels(wood, style, planner, { cards, areas }, bounds);
  return {
    ...boundsOf(levels.map((level) => level.vertices.positions)),
    trunkRadius: nodes.widths.reduce((a, b) => Math.max(a, b)) / 2,
    levels,
  };
}
