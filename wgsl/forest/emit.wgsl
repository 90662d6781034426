// A counting sort of the confirmed triangles into the index buffer of the one draw.
#include "part.wgsl"
#include "tally.wgsl"

const SCAN_THREADS = 256u;
const BUCKETS_EACH = ORDER_BUCKETS / SCAN_THREADS;

var<storage> parts: array<Part>;
// Has room for every triangle of every part, so it cannot overflow.
var<storage, read_write> indices: array<u32>;

var<workgroup> runTotals: array<u32, SCAN_THREADS>;

// Turns each bucket's count into the place of its first triangle.
@compute @workgroup_size(SCAN_THREADS)
fn placeBuckets(@builtin(local_invocation_index) run: u32) {
  let first = run * BUCKETS_EACH;
  var total = 0u;
  for (var i = 0u; i < BUCKETS_EACH; i++) { total += atomicLoad(&tally.buckets[first + i]); }
  runTotals[run] = total;
  workgroupBarrier();

  var place = 0u;
  for (var i = 0u; i < run; i++) { place += runTotals[i]; }
  for (var i = 0u; i < BUCKETS_EACH; i++) { place += atomicExchange(&tally.buckets[first + i], place); }
  if run == SCAN_THREADS - 1u {
    tally.indexCount = 3u * place;
    tally.instanceCount = 1u;
  }
}

@compute @workgroup_size(WORKGROUP)
fn writeIndices(thread: Thread) {
  let count = partsBefore(MAX_SLICES);
  for (var part = thread.id.x; part < count; part += stride(thread)) {
    let verdict = atomicLoad(&verdicts[part]);
    var shown = extractBits(verdict, 0u, MESHLET_TRIANGLES);
    if shown == 0u { continue; }
    let meshlet = parts[part].meshlet;
    var at = 3u * atomicAdd(&tally.buckets[verdict >> MESHLET_TRIANGLES], countOneBits(shown));
    for (; shown != 0u; shown &= shown - 1u) {
      let corners = meshletCorners(meshlet, firstTrailingBit(shown)) | vec3u(part << CORNER_BITS);
      indices[at] = corners.x;
      indices[at + 1u] = corners.y;
      indices[at + 2u] = corners.z;
      at += 3u;
    }
  }
}
