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
  // Where each level starts in `meshlets`, and where the last one ends.
  levelStarts: array<u32, 15>,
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

fn cellTreesKept(cell: Cell, detail: f32, distance: f32) -> f32 {
  return treesKept(f32(cell.count), wantedTriangles(detail, cell.area / f32(cell.count), distance));
}

fn cellWidening(cell: Cell, kept: f32) -> f32 {
  return sqrt(f32(cell.count) / kept);
}
