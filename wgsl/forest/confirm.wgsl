// With every occluder in place, keeps the marked triangles that may own a sample, and counts them.
#include "triangles.wgsl"

// A larger triangle is tested against tiles only: one thread would take too long over its samples.
const MOST_PIXELS_TESTED = 400;

var<storage> occluders: array<f32>;

fn mayOwnSample(triangle: Planes, area: Footprint) -> bool {
  var owns = false;
  for (var y = area.low.y; y <= area.high.y && !owns; y++) {
    for (var sample = 0u; sample < view.samples && !owns; sample++) {
      let span = spanOf(triangle, area, y, sampleOffset(view, sample), POSSIBLY);
      for (var x = span.first; x <= span.last; x++) {
        owns |= min(depthAlong(span, x), triangle.nearest) >= occluders[sampleIndex(view, vec2i(x, y), sample)];
      }
    }
  }
  return owns;
}

fn mayShow(projected: Projected) -> bool {
  if projected.clipped { return true; }
  let area = footprint(view, projected.corners);
  if pixelCount(area) == 0 { return false; }
  let triangle = planes(view, projected.corners);
  return !tilesHideTriangle(triangle, area) && (pixelCount(area) > MOST_PIXELS_TESTED || mayOwnSample(triangle, area));
}

@compute @workgroup_size(WORKGROUP)
fn confirm(thread: Thread) {
  let end = partsBefore(MAX_SLICES) * MESHLET_TRIANGLES;
  for (var i = thread.id.x; i < end; i += stride(thread)) {
    let verdict = &verdicts[i / MESHLET_TRIANGLES];
    let bits = atomicLoad(verdict);
    if (bits & triangleBit(i)) == 0u { continue; }
    if mayShow(projectTriangle(i)) {
      atomicAdd(&tally.buckets[bits >> MESHLET_TRIANGLES], 1u);
    } else {
      atomicAnd(verdict, ~triangleBit(i));
    }
  }
}

// Without occlusion, every triangle of every part is kept.
@compute @workgroup_size(WORKGROUP)
fn confirmAll(thread: Thread) {
  let end = partsBefore(MAX_SLICES);
  for (var i = thread.id.x; i < end; i += stride(thread)) {
    var count = 0u;
    for (; count < MESHLET_TRIANGLES; count++) {
      let corners = meshletCorners(parts[i].meshlet, count);
      if corners.x == corners.y { break; }
    }
    let bucket = atomicOr(&verdicts[i], (1u << count) - 1u) >> MESHLET_TRIANGLES;
    atomicAdd(&tally.buckets[bucket], count);
  }
}
