// How many triangles a tree gets, and how far trees merge into canopy.
#include "mesh.wgsl"
#include "tally.wgsl"

// A tree that would get fewer triangles than this is a few pixels large, and merges with its neighbours.
const MERGE_BELOW_TRIANGLES = 3.0;
// Over 1, because the farther a canopy is, the more it is seen edge on and hides itself.
const MERGE_POWER = 1.5;
// The share of each level's range, at its far end, over which it turns into the next.
const MORPH_SHARE = 0.3;

fn wantedTriangles(detail: f32, area: f32, distance: f32) -> f32 {
  let biased = max(distance + culling.distanceBias, 0.1);
  return detail * area / (biased * biased);
}

// Level `n` has at most 2ⁿ meshlets.
fn fractionalLevel(triangles: f32) -> f32 {
  return log2(max(triangles / f32(MESHLET_TRIANGLES), 1.0));
}

// How many of a cell's trees are drawn, widened, to stand for all of them. The last may be a fraction.
fn treesKept(count: f32, trianglesEach: f32) -> f32 {
  return max(count * pow(clamp(trianglesEach / MERGE_BELOW_TRIANGLES, 1e-6, 1.0), MERGE_POWER), 1.0);
}

// The first steps are small, so that a small shortage costs little.
fn detailAtStep(step: u32) -> f32 {
  return culling.detail * exp2(-0.1 * f32(step * step));
}

// The highest detail, up to the wanted one, at which this frame's demand fits the capacity.
fn fittingDetail() -> f32 {
  var step = 0u;
  while step + 1u < culling.detailSteps && atomicLoad(&tally.demand[step]) > culling.partCapacity { step++; }
  return detailAtStep(step);
}
