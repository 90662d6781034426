// Tests against the farthest occluder depth in each tile of the screen.
#include "tally.wgsl"

const TILE_PIXELS = 4u;
// Anything that covers more tiles is too near to be wholly hidden, and is not worth the loop.
const MOST_TILES_TESTED = 300u;

var<storage> tiles: array<f32>;

fn tileCount() -> vec2u {
  return (view.size + TILE_PIXELS - 1u) / TILE_PIXELS;
}

fn tileSamples() -> vec2u {
  return TILE_PIXELS * vec2u(1u, view.samples);
}

// Whether every sample from pixel `low` to pixel `high` has an occluder nearer than `depth`.
fn tilesHide(low: vec2u, high: vec2u, depth: f32) -> bool {
  let first = low / TILE_PIXELS;
  let last = high / TILE_PIXELS;
  let span = last - first + 1u;
  if span.x * span.y > MOST_TILES_TESTED { return false; }
  let rowLength = tileCount().x;
  for (var y = first.y; y <= last.y; y++) {
    var farthest = 1.0;
    for (var x = first.x; x <= last.x; x++) { farthest = min(farthest, tiles[y * rowLength + x]); }
    if farthest <= depth { return false; }
  }
  return true;
}
