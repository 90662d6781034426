// With every occluder in place, keeps the marks of the triangles that may own a sample.
#include "triangles.wgsl"

// A larger triangle is tested against tiles only: one thread would take too long over its samples.
const MOST_PIXELS_TESTED = 380;

var<storage> occluders: array<f32>;

fn mayOwnSample(scan: Scan, area: Footprint) -> bool {
  var owns = false;
  for (var row = area.low.y; row <= area.high.y && !owns; row++) {
    let span = spanOf(scan, area, row);
    for (var sample = span.first; sample <= span.last; sample++) {
      owns |= min(depthAlong(scan, span, sample), scan.nearest) >= occluders[sample];
    }
  }
  return owns;
}

fn mayShow(projected: Projected) -> bool {
  if projected.clipped { return true; }
  let area = footprint(projected.corners);
  if sampleCount(area) == 0 { return false; }
  let scan = scanOf(projected.corners, area, POSSIBLY);
  return !tilesHideTriangle(scan, area) && (sampleCount(area) > MOST_PIXELS_TESTED * i32(view.samples) || mayOwnSample(scan, area));
}

@compute @workgroup_size(WORKGROUP)
fn confirm(thread: Thread) {
  let end = partsBefore(MAX_SLICES) * MESHLET_TRIANGLES;
  for (var i = thread.id.x; i < end; i += stride(thread)) {
    let verdict = &verdicts[i / MESHLET_TRIANGLES];
    let isMarked = (atomicLoad(verdict) & triangleBit(i)) != 0u;
    if isMarked && !mayShow(projectTriangle(i)) { atomicAnd(verdict, ~triangleBit(i)); }
  }
}
