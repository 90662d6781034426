// The cells within reach of the camera, and what counting and selecting both need to know of them.
#include "bounds.wgsl"
#include "detail.wgsl"
#include "grid.wgsl"
#include "waves.wgsl"

struct Model {
  height: f32,
  radius: f32,
  area: f32,
  finestLevel: u32,
  // For each level. Addresses and strides count elements of `mesh`.
  firstMeshlets: array<u32, 14>,
  meshletCounts: array<u32, 14>,
  meshletStrides: array<u32, 14>,
}

var<storage> models: array<Model>;

fn windowLength() -> u32 {
  return forest.windowSize.x * forest.windowSize.y;
}

fn windowCoordinates(index: u32) -> vec2i {
  return forest.windowCorner + vec2i(vec2u(index % forest.windowSize.x, index / forest.windowSize.x));
}

fn cellRadius() -> f32 {
  return 0.7072 * forest.cellSize;
}

fn hasTreesInWorld(site: CellInWorld) -> bool {
  let bend = currentBend();
  return site.cell.count > 0u
    && length(site.centre) - cellRadius() < forest.range
    && !isPastEdge(bend, arcLength(bend, site.centre) - cellRadius());
}

// Tall enough for any tree, in any wind.
fn columnAround(foot: vec3f, radius: f32) -> Column {
  let sway = swayReach(currentSway(), greatestLean(), forest.greatestHeight);
  return Column(foot, radius, forest.greatestHeight, sway);
}

fn cellFoot(site: CellInWorld) -> vec3f {
  return vec3f(site.centre.x, 0.0, site.centre.y);
}

fn cellColumn(site: CellInWorld, widening: f32) -> Column {
  return columnAround(cellFoot(site), cellRadius() + widening * forest.greatestRadius);
}

// Detail goes by the distance to the root, which neither sway nor widening changes.
fn distanceTo(root: vec3f) -> f32 {
  return distance(bendPoint(currentBend(), root).position, world.eye);
}

// A tree between two levels draws the finer, morphed toward the coarser.
fn exactLevelOf(tree: Tree, detail: f32, distance: f32) -> f32 {
  let scale = treeScale(tree);
  return fractionalLevel(wantedTriangles(detail, models[treeModel(tree)].area * scale * scale, distance));
}

fn drawnLevel(tree: Tree, exactLevel: f32) -> u32 {
  return min(u32(ceil(exactLevel)), models[treeModel(tree)].finestLevel);
}

fn cellTreesKept(cell: Cell, detail: f32, distance: f32) -> f32 {
  return treesKept(f32(cell.count), wantedTriangles(detail, cell.area / f32(cell.count), distance));
}

fn cellWidening(cell: Cell, kept: f32) -> f32 {
  return sqrt(f32(cell.count) / kept);
}
