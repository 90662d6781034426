// Turns the count of triangles in each bin and bucket into the place of its first one.
#include "order.wgsl"

const SCAN_THREADS = 256u;

// Both hold four counts to an element.
var<storage, read_write> bins: array<vec4u>;
var<storage, read_write> buckets: array<vec4u>;

var<workgroup> runTotals: array<u32, SCAN_THREADS>;

fn total(counts: vec4u) -> u32 {
  return dot(counts, vec4u(1u));
}

fn placesFrom(first: u32, counts: vec4u) -> vec4u {
  return first + vec4u(0u, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
}

// One workgroup, in which each thread takes a run of bins.
@compute @workgroup_size(SCAN_THREADS)
fn placeBins(@builtin(local_invocation_index) run: u32) {
  let runLength = (arrayLength(&bins) + SCAN_THREADS - 1u) / SCAN_THREADS;
  let end = min((run + 1u) * runLength, arrayLength(&bins));
  var inRun = 0u;
  for (var i = run * runLength; i < end; i++) { inRun += total(bins[i]); }
  runTotals[run] = inRun;
  workgroupBarrier();

  var place = 0u;
  for (var i = 0u; i < SCAN_THREADS; i++) { place += select(0u, runTotals[i], i < run); }
  for (var i = run * runLength; i < end; i++) {
    let counts = bins[i];
    bins[i] = placesFrom(place, counts);
    place += total(counts);
  }
  if run == SCAN_THREADS - 1u {
    tally.indexCount = 3u * place;
    tally.instanceCount = 1u;
  }
}

@compute @workgroup_size(WORKGROUP)
fn placeBuckets(thread: Thread) {
  for (var bin = thread.id.x; bin < 4u * arrayLength(&bins); bin += stride(thread)) {
    var place = bins[bin / 4u][bin % 4u];
    for (var i = bin * BIN_BUCKETS / 4u; i < (bin + 1u) * BIN_BUCKETS / 4u; i++) {
      let counts = buckets[i];
      buckets[i] = placesFrom(place, counts);
      place += total(counts);
    }
  }
}
