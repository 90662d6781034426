// Counts, before anything is listed, how many parts the view could need at each step of detail.
#include "window.wgsl"

// Within this many cells of the camera's, trees are at such different distances that they are
// counted one by one. Farther cells are counted whole, as if all their trees stood at the near edge.
const NEAR_CELLS = 3;
const NEAR_SIDE = 7u;

// A tree that wants n triangles draws one meshlet, or a level of fewer than 2n triangles.
fn partsOfTree(triangles: f32) -> f32 {
  return clamp(2.0 * triangles / f32(MESHLET_TRIANGLES), 1.0, forest.mostParts);
}

fn countTree(tree: Tree, tile: vec2i, widening: f32) {
  let root = treeRoot(tree, tile);
  let column = columnAround(root, widening * forest.greatestRadius);
  if isHidden(column, bentBox(column)) { return; }
  let area = models[treeModel(tree)].area * treeScale(tree) * treeScale(tree);
  let distance = distanceTo(root);
  for (var step = 0u; step < DETAIL_STEPS; step++) {
    atomicAdd(&tally.demand[step], u32(ceil(partsOfTree(wantedTriangles(detailAtStep(step), area, distance)))));
  }
}

fn countCell(site: CellInWorld, widening: f32) {
  let column = cellColumn(site, widening);
  if isHidden(column, bentBox(column)) { return; }
  let distance = distanceTo(column.foot);
  let nearest = distance - cellRadius();
  for (var step = 0u; step < DETAIL_STEPS; step++) {
    let detail = detailAtStep(step);
    let kept = ceil(cellTreesKept(site.cell, detail, distance));
    let byLargest = kept * partsOfTree(wantedTriangles(detail, forest.greatestArea, nearest));
    let byArea = kept + 2.0 * wantedTriangles(detail, site.cell.area, nearest) / f32(MESHLET_TRIANGLES);
    atomicAdd(&tally.demand[step], u32(ceil(min(byLargest, byArea))));
  }
}

// Trees are widest when one stands for its whole cell.
fn greatestWidening(site: CellInWorld) -> f32 {
  return cellWidening(site.cell, 1.0);
}

@compute @workgroup_size(WORKGROUP)
fn countDemand(thread: Thread) {
  for (var i = thread.id.x; i < NEAR_SIDE * NEAR_SIDE * WORKGROUP; i += stride(thread)) {
    let near = i / WORKGROUP;
    let site = cellAt(cameraCell() + vec2i(vec2u(near % NEAR_SIDE, near / NEAR_SIDE)) - NEAR_CELLS);
    if !hasTreesInWorld(site) { continue; }
    for (var tree = i % WORKGROUP; tree < site.cell.count; tree += WORKGROUP) {
      countTree(trees[site.cell.firstTree + tree], site.tile, greatestWidening(site));
    }
  }
  for (var i = thread.id.x; i < windowLength(); i += stride(thread)) {
    let site = cellAt(windowCoordinates(i));
    let isNear = all(abs(windowCoordinates(i) - cameraCell()) <= vec2i(NEAR_CELLS));
    if !isNear && hasTreesInWorld(site) { countCell(site, greatestWidening(site)); }
  }
}
