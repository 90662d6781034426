// The orthographic cameras that a model's impostor is baked from, one for each tile of its block of the atlas.
#include "impostor.wgsl"

const MAX_VIEWS = 136u;

struct Bake {
  // Each view's top left corner and size, as shares of the block.
  tiles: array<vec4f, MAX_VIEWS>,
  // For each ring of views, where its tiles end along the view's up, in metres from the root.
  bottoms: array<vec4f, 2>,
  tops: array<vec4f, 2>,
  halfWidth: f32,
  // As in `Model`.
  extent: f32,
  firstCardVertex: u32,
  views: u32,
  // The blocks of the atlas, and which of them is the model's.
  blocks: vec2u,
  block: vec2u,
}

var<uniform> bake: Bake;

struct BakeView {
  // Right, up, and toward the viewer.
  axes: mat3x3f,
  // The tile's top left corner along the first two, and its size, downward.
  corner: vec2f,
  size: vec2f,
  tile: vec4f,
}

fn bakeView(index: u32) -> BakeView {
  var ringIndex = 0u;
  while index >= viewRings[ringIndex].firstView + viewRings[ringIndex].views { ringIndex++; }
  let ring = viewRings[ringIndex];
  let turns = f32(index - ring.firstView) / f32(ring.views);
  let level = vec3f(sinTurns(turns), 0.0, sinTurns(turns + 0.25));
  let toViewer = level * cos(ring.elevation) + vec3f(0.0, sin(ring.elevation), 0.0);
  let right = vec3f(level.z, 0.0, -level.x);
  let top = bake.tops[ringIndex / 4u][ringIndex % 4u];
  let size = vec2f(2.0 * bake.halfWidth, bake.bottoms[ringIndex / 4u][ringIndex % 4u] - top);
  return BakeView(mat3x3f(right, cross(toViewer, right), toViewer), vec2f(-bake.halfWidth, top), size, bake.tiles[index]);
}

// `inTile` runs from 0 to 1.
fn blockUv(view: BakeView, inTile: vec2f) -> vec2f {
  return view.tile.xy + inTile * view.tile.zw;
}

fn atlasUv(view: BakeView, inTile: vec2f) -> vec2f {
  return (vec2f(bake.block) + blockUv(view, inTile)) / vec2f(bake.blocks);
}

// The depth buffer spans ±extent toward the viewer.
fn bakedDepth(metres: f32) -> f32 {
  return 0.5 + 0.5 * metres / bake.extent;
}

fn metresOfDepth(depth: f32) -> f32 {
  return (2.0 * depth - 1.0) * bake.extent;
}
