// Counts the confirmed triangles into the draw's order, and writes their indices.
#include "order.wgsl"
#include "part.wgsl"

const PATCH_PIXELS = 16u;
// Patches follow a Z curve within squares of this many a side.
const SQUARE_PATCHES = 8u;
// Bins of depth span distances from 1 m to 2 to this power.
const DEPTH_OCTAVES = 14.0;

var<storage> parts: array<Part>;
// First how many triangles each holds; then, for a bucket, where the next one goes.
var<storage, read_write> order: array<atomic<u32>>;
// Has room for every triangle of every part, so it cannot overflow.
var<storage, read_write> indices: array<u32>;

fn patchAt(clip: vec4f) -> u32 {
  let screen = toScreen(view, vec4f(clip.xyz, max(clip.w, 1e-3))).xy;
  let place = vec2u(clamp(screen, vec2f(), vec2f(view.size - 1u))) / PATCH_PIXELS;
  let squaresAcross = (view.size.x - 1u) / (PATCH_PIXELS * SQUARE_PATCHES) + 1u;
  let square = place / SQUARE_PATCHES;
  let spread = (place & vec2u(1u)) | ((place & vec2u(2u)) << vec2u(1u)) | ((place & vec2u(4u)) << vec2u(2u));
  return (square.y * squaresAcross + square.x) * SQUARE_PATCHES * SQUARE_PATCHES + spread.x + 2u * spread.y;
}

// Near to far saves the most where much is still hidden, or a pixel has four samples to write.
// Otherwise it pays to go patch by patch, which keeps the pixels being written in cache.
fn binOf(part: Part, bins: u32) -> u32 {
  let shape = vertexShape(vertexAddress(part.meshlet, 0u), 0.0);
  let clip = project(view, placeOnTree(partPose(part, trees[part.tree]), shape.position, 0.0).position);
  if culling.byPatch != 0u { return patchAt(clip); }
  let isParallel = clip.w == 1.0;
  let farness = select(log2(max(clip.w, 1.0)) / DEPTH_OCTAVES, 1.0 - clip.z, isParallel);
  return u32(saturate(farness) * f32(bins - 1u));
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
  let bins = binCount(arrayLength(&order));
  for (var i = thread.id.x; i < count; i += stride(thread)) {
    var shown = atomicLoad(&verdicts[i]);
    if culling.mode != CULL_OCCLUSION { shown = allTriangles(parts[i].meshlet); }
    if shown == 0u { continue; }
    let part = parts[i];
    let bin = binOf(part, bins);
    // Meshlets lie an odd number apart, so neighbours in one tree never share a bucket.
    let bucket = firstBucket(bin, bins) + (hash(part.tree) + part.meshlet) % BIN_BUCKETS;
    atomicStore(&verdicts[i], shown | (bucket << MESHLET_TRIANGLES));
    atomicAdd(&order[bin], countOneBits(shown));
    atomicAdd(&order[bucket], countOneBits(shown));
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
    var at = 3u * atomicAdd(&order[verdict >> MESHLET_TRIANGLES], countOneBits(shown));
    for (; shown != 0u; shown &= shown - 1u) {
      let corners = meshletCorners(meshlet, firstTrailingBit(shown)) | vec3u(part << CORNER_BITS);
      indices[at] = corners.x;
      indices[at + 1u] = corners.y;
      indices[at + 2u] = corners.z;
      at += 3u;
    }
  }
}
