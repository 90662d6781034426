// The geometry of a depth-only rasteriser that errs, by a known margin, on the side of drawing: a
// triangle hides only samples that the hardware is sure to give it, and is kept if it might get any.
#include "../lib/view.wgsl"

// In pixels. Hardware snaps corners to a grid of 1/16 pixel or finer, which moves them by up to
// 1/32; the rest covers rounding that differs between this stage and the vertex stage.
const SNAP_MARGIN = 0.04;
// Relative. About 150 times a float's rounding, for the same differences in depth.
const DEPTH_MARGIN = 1e-5;
// In pixels. With several samples, SwiftShader takes a sample's depth from elsewhere in its pixel.
const SAMPLE_SPREAD = 0.75;

// Corners in pixels and depth.
alias Corners = array<vec3f, 3>;

// A rectangle of pixels; empty if `high` is below `low`.
struct Footprint {
  low: vec2i,
  high: vec2i,
}

// The pixels that may have a sample in a triangle.
fn footprint(view: View, corners: Corners) -> Footprint {
  let inset = select(0.125, 0.5, view.samples == 1u) - SNAP_MARGIN;
  let low = ceil(min(min(corners[0].xy, corners[1].xy), corners[2].xy) - (1.0 - inset));
  let high = floor(max(max(corners[0].xy, corners[1].xy), corners[2].xy) - inset);
  return Footprint(max(vec2i(low), vec2i()), min(vec2i(high), vec2i(view.size) - 1));
}

fn pixelCount(area: Footprint) -> i32 {
  let size = max(area.high - area.low + 1, vec2i());
  return size.x * size.y;
}

// The three edge functions of a triangle (Pineda 1988) and its depth, as planes about its first corner.
struct Planes {
  origin: vec2f,
  atOrigin: vec4f,
  perX: vec4f,
  perY: vec4f,
  // How far each may be from what the hardware finds.
  margin: vec4f,
  nearest: f32,
}

fn planes(view: View, corners: Corners) -> Planes {
  let b = corners[1] - corners[0];
  let c = corners[2] - corners[0];
  let signedArea = b.x * c.y - b.y * c.x;
  let area = abs(signedArea);
  let winding = select(-1.0, 1.0, signedArea >= 0.0);
  let edgesX = winding * vec3f(b.y - c.y, c.y, -b.y);
  let edgesY = winding * vec3f(c.x - b.x, -c.x, b.x);
  let rises = vec2f(b.z, c.z) / max(area, 1e-4);
  let perX = vec4f(edgesX, dot(edgesX.yz, rises));
  let perY = vec4f(edgesY, dot(edgesY.yz, rises));

  let slope = abs(perX) + abs(perY);
  let nearestCorner = max(max(corners[0].z, corners[1].z), corners[2].z);
  let depthMargin = DEPTH_MARGIN * nearestCorner + select(SAMPLE_SPREAD * slope.w, 0.0, view.samples == 1u);
  // A triangle seen edge on has no usable depth plane.
  let margin = SNAP_MARGIN * slope + vec4f(0.0, 0.0, 0.0, select(depthMargin, 1.0, area < 1e-4));
  return Planes(corners[0].xy, vec4f(area, 0.0, 0.0, corners[0].z), perX, perY, margin, nearestCorner + depthMargin);
}

// The run of one sample of one row's pixels that lies in a triangle, and its depths.
struct Span {
  first: i32,
  last: i32,
  // At the first, and from each to the next.
  depth: f32,
  depthStep: f32,
}

const SURELY = -1.0;
const POSSIBLY = 1.0;

// `certainty` is SURELY for a triangle shrunk and pushed away by its margin, POSSIBLY for the opposite.
fn spanOf(triangle: Planes, area: Footprint, row: i32, inPixel: vec2f, certainty: f32) -> Span {
  let start = vec2f(vec2i(area.low.x, row)) + inPixel - triangle.origin;
  let value = triangle.atOrigin + start.x * triangle.perX + start.y * triangle.perY + certainty * triangle.margin;
  // Where each edge crosses the row. A level edge crosses it far away, on the side that says whether the row is in.
  let rising = triangle.perX.xyz >= vec3f();
  let crossings = clamp(value.xyz / max(abs(triangle.perX.xyz), vec3f(1e-9)), vec3f(-1e5), vec3f(1e5));
  let entering = select(vec3f(), -crossings, rising);
  let leaving = select(crossings, vec3f(1e5), rising);
  let skipped = ceil(max(max(entering.x, entering.y), max(entering.z, 0.0)));
  let last = area.low.x + i32(floor(min(min(leaving.x, leaving.y), leaving.z)));
  return Span(area.low.x + i32(skipped), min(last, area.high.x), value.w + skipped * triangle.perX.w, triangle.perX.w);
}

fn depthAlong(span: Span, x: i32) -> f32 {
  return span.depth + f32(x - span.first) * span.depthStep;
}
