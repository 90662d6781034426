// Counts, before anything is listed, how many parts the view could need at each step of detail.
//
// Around the camera, trees are at such different distances that they are counted one by one.
// Farther cells are counted whole, as if all their trees stood at the near edge.
#include "window.wgsl"

// Merging widens trees, which may bring them into view: at most, one stands for its whole cell.
struct Showing {
  alone: bool,
  merged: bool,
}

fn showing(site: CellInWorld, alone: Column) -> Showing {
  var merged = alone;
  merged.radius += forest.greatestRadius * (cellWidening(site, 1.0) - 1.0);
  if isHidden(merged, bentBox(merged)) { return Showing(false, false); }
  return Showing(!isHidden(alone, bentBox(alone)), true);
}

fn countTree(site: CellInWorld, index: u32) {
  let tree = trees[site.cell.firstTree + index];
  let root = treeRoot(tree, site.tile);
  let shows = showing(site, columnAround(root, 0.0, forest.greatestRadius));
  if !shows.merged { return; }
  let distance = distanceTo(root);
  let cellDistance = mergingDistance(site);
  for (var step = 0u; step < culling.detailSteps; step++) {
    let kept = cellTreesKept(site.cell, detailAtStep(step), cellDistance);
    if f32(index) >= kept || (!shows.alone && kept == f32(site.cell.count)) { continue; }
    let level = drawnLevel(tree, exactLevelOf(tree, detailAtStep(step), distance));
    atomicAdd(&tally.demand[step], models[treeModel(tree)].meshletCounts[level]);
  }
}

fn countCell(site: CellInWorld) {
  let shows = showing(site, cellColumn(site, 1.0));
  if !shows.merged { return; }
  let distance = mergingDistance(site);
  let nearest = leastDistance(site);
  for (var step = 0u; step < culling.detailSteps; step++) {
    let detail = detailAtStep(step);
    let kept = ceil(cellTreesKept(site.cell, detail, distance));
    if !shows.alone && kept == f32(site.cell.count) { continue; }
    let largestLevel = ceil(fractionalLevel(wantedTriangles(detail, forest.greatestArea, nearest)));
    let byLargest = kept * min(exp2(largestLevel), forest.mostParts);
    // A tree that wants n triangles draws one meshlet, or a level of fewer than 2n triangles.
    let byArea = kept + 2.0 * wantedTriangles(detail, site.cell.area, nearest) / f32(MESHLET_TRIANGLES);
    atomicAdd(&tally.demand[step], u32(min(byLargest, byArea) + 0.5));
  }
}

// A workgroup's worth of threads for each near cell, and then one thread for each of the others.
const NEAR_THREADS = NEAR_SIDE * NEAR_SIDE * WORKGROUP;

@compute @workgroup_size(WORKGROUP)
fn countDemand(thread: Thread) {
  var i = thread.id.x;
  for (; i < NEAR_THREADS; i += stride(thread)) {
    let near = i / WORKGROUP;
    let site = cellAt(cameraCell() + vec2i(vec2u(near % NEAR_SIDE, near / NEAR_SIDE)) - NEAR_CELLS);
    if !hasTreesInWorld(site) { continue; }
    for (var tree = i % WORKGROUP; tree < site.cell.count; tree += WORKGROUP) { countTree(site, tree); }
  }
  for (i -= NEAR_THREADS; i < windowLength(); i += stride(thread)) {
    let site = windowCell(i);
    let isNear = all(abs(site.coordinates - cameraCell()) <= vec2i(NEAR_CELLS));
    if !isNear && hasTreesInWorld(site) { countCell(site); }
  }
}
