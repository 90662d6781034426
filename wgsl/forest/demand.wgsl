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

fn countTree(site: CellInWorld, index: u32, tree: Tree, root: vec3f, shows: Showing) {
  let distance = distanceTo(root);
  let cellDistance = mergingDistance(site);
  for (var step = 0u; step < culling.detailSteps; step++) {
    let kept = cellTreesKept(site.cell, detailAtStep(step), cellDistance);
    if f32(index) >= kept || (!shows.alone && kept == f32(site.cell.count)) { continue; }
    let level = drawnLevel(tree, exactLevelOf(tree, detailAtStep(step), distance));
    atomicAdd(&tally.demand[step], models[treeModel(tree)].meshletCounts[level]);
  }
}

fn countCell(site: CellInWorld, shows: Showing) {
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

// Both kinds share one call of `showing`, since the driver compiles each call anew.
fn countOne(site: CellInWorld, index: u32, isWhole: bool) {
  let tree = trees[site.cell.firstTree + index];
  let root = treeRoot(tree, site.tile);
  var column = columnAround(root, 0.0, forest.greatestRadius);
  if isWhole { column = cellColumn(site, 1.0); }
  let shows = showing(site, column);
  if !shows.merged { return; }
  if isWhole { countCell(site, shows); } else { countTree(site, index, tree, root, shows); }
}

@compute @workgroup_size(WORKGROUP)
fn countDemand(thread: Thread) {
  for (var i = thread.id.x; i < NEAR_THREADS + windowLength(); i += stride(thread)) {
    let isWhole = i >= NEAR_THREADS;
    var site: CellInWorld;
    if isWhole {
      site = windowCell(i - NEAR_THREADS);
      if all(abs(site.coordinates - cameraCell()) <= vec2i(NEAR_CELLS)) { continue; }
    } else {
      let near = i / WORKGROUP;
      site = cellAt(cameraCell() + vec2i(vec2u(near % NEAR_SIDE, near / NEAR_SIDE)) - NEAR_CELLS);
    }
    if !hasTreesInWorld(site) { continue; }
    let end = select(site.cell.count, 1u, isWhole);
    for (var index = select(i % WORKGROUP, 0u, isWhole); index < end; index += WORKGROUP) { countOne(site, index, isWhole); }
  }
}
