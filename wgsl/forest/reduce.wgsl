// Finds the farthest occluder in each tile. Tiles at the picture's edge take only samples that exist.
#include "tiles.wgsl"

var<storage> occluders: array<f32>;
var<storage, read_write> reduced: array<f32>;

@compute @workgroup_size(8, 8)
fn reduceTiles(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= tileCount()) { return; }
  let low = id.xy * tileSamples();
  let last = sampleGrid() - 1u;
  var farthest = 1.0;
  for (var y = low.y; y < low.y + tileSamples().y && farthest > 0.0; y++) {
    let row = min(y, last.y) * view.size.x;
    for (var x = 0u; x < TILE_PIXELS; x++) { farthest = min(farthest, occluders[row + min(low.x + x, last.x)]); }
  }
  reduced[id.y * tileCount().x + id.x] = farthest;
}
