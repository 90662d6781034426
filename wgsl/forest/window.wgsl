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

fn windowCell(index: u32) -> CellInWorld {
  if forest.isListed != 0u { return listedCell(NEAR_SIDE * NEAR_SIDE + index); }
  return cellAt(forest.windowCorner + vec2i(vec2u(index % forest.windowSize.x, index / forest.windowSize.x)));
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

// Tall enough for any tree rooted up to `rise` above `foot`, in any wind.
fn columnAround(foot: vec3f, rise: f32, radius: f32) -> Column {
  let sway = swayReach(currentSway(), greatestLean(), forest.greatestHeight);
  return Column(foot, radius, rise + forest.greatestHeight, sway);
}

// Around all of a cell's roots, and its trees' crowns once `widening` is allowed for.
fn cellColumn(site: CellInWorld, widening: f32) -> Column {
  let heights = rootHeights(site.cell);
  let foot = vec3f(site.centre.x, heights.x, site.centre.y);
  return columnAround(foot, heights.y - heights.x, cellRadius() + widening * forest.greatestRadius);
}

// The point of a cell's upright axis, between its lowest and highest root, that is nearest the eye.
fn nearestOnAxis(site: CellInWorld) -> Bent {
  var bent = bendPoint(currentBend(), vec3f(site.centre.x, 0.0, site.centre.y));
  let up = bendDirection(bent, vec3f(0.0, 1.0, 0.0));
  let heights = rootHeights(site.cell);
  bent.position += up * clamp(dot(world.eye - bent.position, up), heights.x, heights.y);
  return bent;
}

// No root of the cell is nearer than this. The bend stretches what lies above or below y = 0.
fn leastDistance(site: CellInWorld) -> f32 {
  let heights = abs(rootHeights(site.cell));
  let stretch = 1.0 + abs(currentBend().curvature) * max(heights.x, heights.y);
  return distance(nearestOnAxis(site).position, world.eye) - cellRadius() * stretch;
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

// The sine of the angle at which the camera looks down on a cell.
fn steepnessOf(site: CellInWorld) -> f32 {
  let bent = nearestOnAxis(site);
  let toEye = world.eye - bent.position;
  return abs(dot(toEye, bendDirection(bent, vec3f(0.0, 1.0, 0.0)))) / max(length(toEye), 1.0);
}

// Trees seen from above do not hide each other, so they merge as if they were nearer than they are.
fn mergingDistance(site: CellInWorld) -> f32 {
  return distance(nearestOnAxis(site).position, world.eye) * inverseSqrt(1.0 + 12.0 * max(steepnessOf(site) - 0.05, 0.0));
}

fn cellTreesKept(cell: Cell, detail: f32, distance: f32) -> f32 {
  return treesKept(f32(cell.count), wantedTriangles(detail, cell.area / f32(cell.count), distance));
}

// The shares of its rectangle that a coarse tree fills, from the side and from above.
const SIDE_FILL = 0.3;
const TOP_FILL = 0.15;
// Ground under this many layers of crown is as good as hidden.
const OPAQUE_LAYERS = 3.0;
// Trees that crowd more thickly than this overlap, so the one that stands for them need grow no wider.
const MOST_SIDE_BY_SIDE = 100.0;

// How much wider the kept trees must be to hide as much ground as all the cell's trees would.
fn cellWidening(site: CellInWorld, kept: f32) -> f32 {
  let count = f32(site.cell.count);
  if kept >= count { return 1.0; }
  // Widening by w multiplies a tree's side by w, and its top by w².
  let steepness = clamp(steepnessOf(site), 1e-3, 1.0);
  let side = SIDE_FILL * sqrt(1.0 - steepness * steepness);
  let top = TOP_FILL * steepness;
  let opaque = OPAQUE_LAYERS * steepness * forest.cellSize * forest.cellSize / site.cell.area;
  let wanted = min(side + top, opaque) * count / kept;
  return max(2.0 * wanted / (side + sqrt(side * side + 4.0 * top * wanted)), sqrt(min(count / kept, MOST_SIDE_BY_SIDE)));
}
