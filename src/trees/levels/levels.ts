import type { Bounds } from '../bounds.ts';
import type { Foliage } from '../foliage.ts';
import { sideArea, type Wood } from '../limbs.ts';
import { joinParts, unmorphed } from '../mesh.ts';
import { COARSEST_TRIANGLES, MAX_LEVELS, type Level } from '../model.ts';
import { BarkPlanner, type BarkPlan } from './bark-plan.ts';
import { buildBark, morphBark, type Bark, type BarkStyle } from './bark.ts';
import { CrownLevels } from './crown.ts';
import { View, coverage } from './view.ts';

/** Pixels along a tree in the views that its levels are fitted to. */
export const LV = { resolution: 56, bark: 0.07 };

/** Builds bark whose branches are thickened until it covers what the full bark does. */
function thickener(wood: Wood, style: BarkStyle, full: BarkPlan, views: View[]) {
  const target = coverage(views, buildBark(wood, style, full));
  const widest = wood.radii.reduce((a, b) => Math.max(a, b));
  return (plan: BarkPlan): Bark => {
    let bark = buildBark(wood, style, plan);
    if (plan.faces.every((faces, limb) => faces > 0 || full.faces[limb] === 0)) return bark;
    const thin = coverage(views, bark);
    // Coverage is nearly linear in the radius, so two secant steps find it.
    let extra = widest / 4;
    for (let step = 0; step < 3 && thin < target; step++) {
      bark = buildBark(wood, style, plan, extra);
      if (step === 2) break;
      const gained = Math.max(1, coverage(views, bark) - thin);
      extra = Math.min(4 * widest, (extra * (target - thin)) / gained);
    }
    return bark;
  };
}

export function buildLevels(
  wood: Wood,
  style: BarkStyle,
  planner: BarkPlanner,
  foliage: Foliage,
  bounds: Bounds,
): Level[] {
  const views = View.around(bounds, LV.resolution);
  const leafTriangles = 2 * foliage.areas.length;
  const total = leafTriangles + planner.fullTriangles;
  const crown = leafTriangles > 0 ? new CrownLevels(foliage, views) : undefined;
  const barkArea = wood.limbs.reduce((sum, limb) => sum + sideArea(wood, limb), 0);
  const leafArea = foliage.areas.reduce((sum, area) => sum + area / 2, 0);
  const makeBark =
    barkArea > leafArea
      ? thickener(wood, style, planner.plan(COARSEST_TRIANGLES << (MAX_LEVELS - 1)), views)
      : (plan: BarkPlan) => buildBark(wood, style, plan);

  const levels: Level[] = [];
  let coarser: Bark | undefined;
  let crownTriangles = 0;
  for (let budget = COARSEST_TRIANGLES; levels.length < MAX_LEVELS; budget *= 2) {
    // Bark starts with its share of what is seen, and ends with its share of the triangles.
    const seen = barkArea / (barkArea + leafArea) || 0;
    const share = seen + (planner.fullTriangles / total - seen) * Math.min(1, budget / total);
    const forBark = Math.min(planner.fullTriangles, Math.max(2, share * budget));
    const forCrown = Math.min(
      Math.max(budget >= total ? leafTriangles : budget - forBark, 2 * crownTriangles, 2),
      budget - (coarser?.plan.triangles ?? 0),
    );
    const parts = crown ? [crown.next(forCrown)] : [];
    crownTriangles = (parts.at(0)?.indices.length ?? 0) / 3;
    const bark = makeBark(planner.plan(budget - crownTriangles));
    parts.push(coarser ? morphBark(wood, bark, coarser) : unmorphed(bark));
    levels.push(joinParts(parts));
    coarser = bark;
    if (bark.plan.complete && (crown?.complete ?? true)) break;
  }
  return levels;
}
