// Turns the count of triangles in each bin and bucket into the place of its first one.
#include "order.wgsl"

const SCAN_THREADS = 256u;

var<storage, read_write> bins: array<u32>;
// Four to an element.
var<storage, read_write> buckets: array<vec4u>;

var<workgroup> runTotals: array<u32, SCAN_THREADS>;

// One workgroup, in which each thread takes a run of bins.
@compute @workgroup_size(SCAN_THREADS)
fn placeBins(@builtin(local_invocation_index) run: u32) {
  let runLength = (arrayLength(&bins) + SCAN_THREADS - 1u) / SCAN_THREADS;
  let end = min((run + 1u) * runLength, arrayLength(&bins));
  var total = 0u;
  for (var i = run * runLength; i < end; i++) { total += bins[i]; }
  runTotals[run] = total;
  workgroupBarrier();

  var place = 0u;
  for (var i = 0u; i < run; i++) { place += runTotals[i]; }
  for (var i = run * runLength; i < end; i++) {
    let count = bins[i];
    bins[i] = place;
    place += count;
  }
  if run == SCAN_THREADS - 1u {
    tally.indexCount = 3u * place;
    tally.instanceCount = 1u;
  }
}

@compute @workgroup_size(WORKGROUP)
fn placeBuckets(thread: Thread) {
  for (var bin = thread.id.x; bin < arrayLength(&bins); bin += stride(thread)) {
    var place = bins[bin];
    for (var i = bin * BIN_BUCKETS / 4u; i < (bin + 1u) * BIN_BUCKETS / 4u; i++) {
      let counts = buckets[i];
      buckets[i] = place + vec4u(0u, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
      place += dot(counts, vec4u(1u));
    }
  }
}
