// Finds the farthest occluder in each tile. Tiles at the picture's edge take only pixels that exist.
#include "tiles.wgsl"

var<storage> occluders: array<f32>;
var<storage, read_write> reduced: array<f32>;

@compute @workgroup_size(8, 8)
fn reduceTiles(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= tileCount()) { return; }
  let low = id.xy * TILE_PIXELS;
  let high = min(low + TILE_PIXELS, view.size);
  var farthest = 1.0;
  for (var y = low.y; y < high.y && farthest > 0.0; y++) {
    let row = y * view.size.x;
    for (var i = (row + low.x) * view.samples; i < (row + high.x) * view.samples; i++) {
      farthest = min(farthest, occluders[i]);
    }
  }
  reduced[id.y * tileCount().x + id.x] = farthest;
}
