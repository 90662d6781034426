// A counting sort of the confirmed triangles into the index buffer of the one draw.
//
// Parts are sorted by their patch of the screen, so that the pixels being written stay in the
// hardware's caches. Within a patch they are sorted by which part they are, so that triangles which
// tie in depth are drawn in the same order every time, whichever thread listed them first.
#include "part.wgsl"
#include "tally.wgsl"

const PATCH_PIXELS = 16u;
// Patches follow a Z curve within squares of this many a side.
const SQUARE_PATCHES = 8u;
const PATCH_BUCKETS = 128u;
const SCAN_THREADS = 256u;

var<storage> parts: array<Part>;
// First how many triangles each patch and each of its buckets holds, then where the next one goes.
var<storage, read_write> patches: array<atomic<u32>>;
var<storage, read_write> buckets: array<atomic<u32>>;
// Has room for every triangle of every part, so it cannot overflow.
var<storage, read_write> indices: array<u32>;

fn patchOf(part: Part) -> u32 {
  let shape = vertexShape(vertexAddress(part.meshlet, 0u), 0.0);
  let clip = project(view, placeOnTree(partPose(part, trees[part.tree]), shape.position, 0.0).position);
  let screen = toScreen(view, vec4f(clip.xyz, max(clip.w, 1e-3))).xy;
  let place = vec2u(clamp(screen, vec2f(), vec2f(view.size - 1u))) / PATCH_PIXELS;
  let squaresAcross = (view.size.x - 1u) / (PATCH_PIXELS * SQUARE_PATCHES) + 1u;
  let square = place / SQUARE_PATCHES;
  let spread = (place & vec2u(1u)) | ((place & vec2u(2u)) << vec2u(1u)) | ((place & vec2u(4u)) << vec2u(2u));
  return (square.y * squaresAcross + square.x) * SQUARE_PATCHES * SQUARE_PATCHES + spread.x + 2u * spread.y;
}

// The bits of all the triangles that a meshlet has.
fn allTriangles(meshlet: u32) -> u32 {
  var bits = 0u;
  for (var i = 0u; i < MESHLET_TRIANGLES; i++) {
    let corners = meshletCorners(meshlet, i);
    bits |= u32(corners.x != corners.y) << i;
  }
  return bits;
}

@compute @workgroup_size(WORKGROUP)
fn countBuckets(thread: Thread) {
  let count = partsBefore(MAX_SLICES);
  for (var i = thread.id.x; i < count; i += stride(thread)) {
    let verdict = atomicLoad(&verdicts[i]);
    var shown = extractBits(verdict, 0u, MESHLET_TRIANGLES);
    if culling.mode != CULL_OCCLUSION { shown = allTriangles(parts[i].meshlet); }
    if shown == 0u { continue; }
    let screenPatch = patchOf(parts[i]);
    let bucket = screenPatch * PATCH_BUCKETS + (verdict >> MESHLET_TRIANGLES) % PATCH_BUCKETS;
    atomicStore(&verdicts[i], shown | (bucket << MESHLET_TRIANGLES));
    atomicAdd(&patches[screenPatch], countOneBits(shown));
    atomicAdd(&buckets[bucket], countOneBits(shown));
  }
}

var<workgroup> runTotals: array<u32, SCAN_THREADS>;

// One workgroup, in which each thread takes a run of patches.
@compute @workgroup_size(SCAN_THREADS)
fn placePatches(@builtin(local_invocation_index) run: u32) {
  let runLength = (arrayLength(&patches) + SCAN_THREADS - 1u) / SCAN_THREADS;
  let end = min((run + 1u) * runLength, arrayLength(&patches));
  var total = 0u;
  for (var i = run * runLength; i < end; i++) { total += atomicLoad(&patches[i]); }
  runTotals[run] = total;
  workgroupBarrier();

  var place = 0u;
  for (var i = 0u; i < run; i++) { place += runTotals[i]; }
  for (var i = run * runLength; i < end; i++) { place += atomicExchange(&patches[i], place); }
  if run == SCAN_THREADS - 1u {
    tally.indexCount = 3u * place;
    tally.instanceCount = 1u;
  }
}

@compute @workgroup_size(WORKGROUP)
fn placeBuckets(thread: Thread) {
  for (var i = thread.id.x; i < arrayLength(&patches); i += stride(thread)) {
    var place = atomicLoad(&patches[i]);
    let end = select(atomicLoad(&patches[i + 1u]), tally.indexCount / 3u, i + 1u == arrayLength(&patches));
    for (var bucket = i * PATCH_BUCKETS; place < end; bucket++) { place += atomicExchange(&buckets[bucket], place); }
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
    var at = 3u * atomicAdd(&buckets[verdict >> MESHLET_TRIANGLES], countOneBits(shown));
    for (; shown != 0u; shown &= shown - 1u) {
      let corners = meshletCorners(meshlet, firstTrailingBit(shown)) | vec3u(part << CORNER_BITS);
      indices[at] = corners.x;
      indices[at + 1u] = corners.y;
      indices[at + 2u] = corners.z;
      at += 3u;
    }
  }
}
