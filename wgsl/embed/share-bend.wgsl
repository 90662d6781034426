// The music can drive the bend, so only the GPU knows it.
#include "../lib/world.wgsl"
#include "bend.wgsl"

var<storage, read_write> forestBend: ForestBend;

@compute @workgroup_size(1)
fn shareBend() {
  forestBend.bend = currentBend();
}
