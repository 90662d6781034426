import type { Recipe } from '../scene/sections/species.ts';
import { barkStyle, ringSpacing } from './bark-style.ts';
import { boundsOf } from './bounds.ts';
import { placeLeaves, shadeLeaves } from './foliage.ts';
import { BarkPlanner } from './levels/bark-plan.ts';
import { buildLevels } from './levels/levels.ts';
import { LightField } from './light-field.ts';
import { findLimbs } from './limbs.ts';
import { derive } from './lsystem/derive.ts';
import { parseGrammar } from './lsystem/grammar.ts';
import { Turtle } from './lsystem/turtle.ts';
import type { TreeModel } from './model.ts';
import { Palette } from './palette.ts';
import { giveProportions, widest } from './proportions.ts';
import { seededRandom, type Random } from './random.ts';
import type { Skeleton } from './skeleton.ts';

export const DEFAULT_BARK = '#5c4a3a';
export const DEFAULT_LEAF = '#4c7a2c';

/** What the turtle draws, in the rules' own units. */
export function drawSkeleton(recipe: Recipe, random: Random): Skeleton {
  const turtle = new Turtle(recipe, random);
  derive(parseGrammar(recipe), recipe.steps, random, turtle);
  return turtle.skeleton;
}

export function buildTree(recipe: Recipe): TreeModel {
  const random = seededRandom(recipe.seed);
  const skeleton = drawSkeleton(recipe, random);
  giveProportions(skeleton, recipe);
  const { nodes, leaves } = skeleton;
  const bounds = boundsOf([nodes.positions, leaves.corners].map((list) => new Float32Array(list)));
  const places = placeLeaves(leaves.corners);
  const light = new LightField(places, bounds);
  const foliage = shadeLeaves(
    skeleton,
    places,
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
  const levels = buildLevels(wood, style, planner, foliage, bounds);
  return {
    ...boundsOf(levels.map((level) => level.vertices.positions)),
    trunkRadius: widest(nodes) / 2,
    levels,
  };
}
