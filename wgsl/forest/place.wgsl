// Turns the count of triangles in each bucket into the place of its first one.
#include "order.wgsl"

// Four counts to an element.
var<storage, read_write> order: array<vec4u>;

// What each thread found in its share of the earlier workgroups' bins, and in its own bin.
var<workgroup> found: array<vec2u, WORKGROUP>;

fn total(counts: vec4u) -> u32 {
  return dot(counts, vec4u(1u));
}

// A thread for each bin. Every workgroup sums all earlier bins itself, which costs less than a second dispatch.
@compute @workgroup_size(WORKGROUP)
fn placeBuckets(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let bin = id.x;
  var earlier = 0u;
  for (var i = lane; i < (bin - lane) / 4u; i += WORKGROUP) { earlier += total(order[i]); }
  found[lane] = vec2u(earlier, order[bin / 4u][bin % 4u]);
  workgroupBarrier();

  var place = 0u;
  for (var i = 0u; i < WORKGROUP; i++) { place += found[i].x + select(0u, found[i].y, i < lane); }
  let bins = binCount(4u * arrayLength(&order));
  let first = firstBucket(bin, bins) / 4u;
  for (var i = first; i < first + BIN_BUCKETS / 4u && found[lane].y > 0u; i++) {
    let counts = order[i];
    order[i] = place + vec4u(0u, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
    place += total(counts);
  }
  if bin == bins - 1u {
    tally.indexCount = 3u * place;
    tally.instanceCount = 1u;
  }
}
