// The geometry of a depth-only rasteriser that errs, by a known margin, on the side of drawing: a
// triangle hides only samples that the hardware is sure to give it, and is kept if it might get any.
//
// WebGPU's four standard sample positions lie on evenly spaced rows, so the rasteriser sees a
// picture as `width` columns by `height · samples` rows, each row shifted sideways by its own amount.
#include "tally.wgsl"

// Relative. About 150 times a float's rounding, which may differ between this stage and the draw.
const DEPTH_MARGIN = 1e-5;

// Corners in pixels and depth.
alias Corners = array<vec3f, 3>;

// Columns and rows; empty if `high` is below `low`.
struct Footprint {
  low: vec2i,
  high: vec2i,
}

// How far into its pixels a row's samples lie.
fn rowShift(row: i32) -> f32 {
  return select(f32((0x5173u >> (4u * (u32(row) & 3u))) & 7u) / 8.0, 0.5, view.samples == 1u);
}

// The samples that may lie in a triangle.
fn footprint(corners: Corners) -> Footprint {
  let rowsPerPixel = vec2f(1.0, f32(view.samples));
  let least = (min(min(corners[0].xy, corners[1].xy), corners[2].xy) - culling.snapMargin) * rowsPerPixel;
  let most = (max(max(corners[0].xy, corners[1].xy), corners[2].xy) + culling.snapMargin) * rowsPerPixel;
  let leastShift = 0.5 / f32(view.samples);
  let low = vec2i(ceil(least - vec2f(1.0 - leastShift, 0.5)));
  let high = vec2i(floor(most - vec2f(leastShift, 0.5)));
  return Footprint(max(low, vec2i()), min(high, vec2i(sampleGrid()) - 1));
}

fn sampleCount(area: Footprint) -> i32 {
  let size = max(area.high - area.low + 1, vec2i());
  return size.x * size.y;
}

// A triangle as functions of the row, from the corner of its footprint: where each edge lets the row
// in or out (after Pineda 1988), and its depth.
struct Scan {
  entering: vec3f,
  enteringPerRow: vec3f,
  leaving: vec3f,
  leavingPerRow: vec3f,
  depth: f32,
  depthPerColumn: f32,
  depthPerRow: f32,
  // No sample of it is nearer than this.
  nearest: f32,
}

const SURELY = -1.0;
const POSSIBLY = 1.0;

// `certainty` is SURELY for the triangle shrunk and pushed away by the margin, POSSIBLY for the opposite.
fn scanOf(corners: Corners, area: Footprint, certainty: f32) -> Scan {
  let b = corners[1] - corners[0];
  let c = corners[2] - corners[0];
  let signedArea = b.x * c.y - b.y * c.x;
  let size = abs(signedArea);
  let winding = select(-1.0, 1.0, signedArea >= 0.0);
  let edgesX = winding * vec3f(b.y - c.y, c.y, -b.y);
  let edgesY = winding * vec3f(c.x - b.x, -c.x, b.x);
  let rises = vec2f(b.z, c.z) / max(size, 1e-4);
  let perX = vec4f(edgesX, dot(edgesX.yz, rises));
  let perY = vec4f(edgesY, dot(edgesY.yz, rises));

  let slope = abs(perX) + abs(perY);
  let nearestCorner = max(max(corners[0].z, corners[1].z), corners[2].z);
  let depthMargin = (DEPTH_MARGIN + culling.depthSlack.y) * nearestCorner + culling.depthSlack.x + culling.depthSpread * slope.w;
  // A triangle seen edge on has no usable depth plane.
  let margin = culling.snapMargin * slope + vec4f(0.0, 0.0, 0.0, select(depthMargin, 1.0, size < 1e-4));

  let rowHeight = 1.0 / f32(view.samples);
  let start = vec2f(f32(area.low.x), (f32(area.low.y) + 0.5) * rowHeight) - corners[0].xy;
  let value = vec4f(size, 0.0, 0.0, corners[0].z) + start.x * perX + start.y * perY + certainty * margin;
  // A level edge crosses a row far away, on the side that says whether the row is in.
  let enters = edgesX >= vec3f();
  let toColumns = select(vec3f(1.0), vec3f(-1.0), enters) / max(abs(edgesX), vec3f(1e-9));
  let crossing = value.xyz * toColumns;
  let crossingPerRow = edgesY * rowHeight * toColumns;
  return Scan(
    select(vec3f(), crossing, enters), select(vec3f(), crossingPerRow, enters),
    select(crossing, vec3f(1e9), enters), select(crossingPerRow, vec3f(), enters),
    value.w, perX.w, perY.w * rowHeight, nearestCorner + depthMargin,
  );
}

// The samples of one row that lie in a triangle, as places in `occluders`, and the first one's depth.
struct Span {
  first: i32,
  last: i32,
  depth: f32,
}

fn spanOf(scan: Scan, area: Footprint, row: i32) -> Span {
  let down = f32(row - area.low.y);
  let shift = rowShift(row);
  let entering = scan.entering + down * scan.enteringPerRow;
  let leaving = scan.leaving + down * scan.leavingPerRow;
  let width = f32(area.high.x - area.low.x);
  let first = clamp(ceil(max(max(entering.x, entering.y), entering.z) - shift), 0.0, width + 1.0);
  let last = clamp(floor(min(min(leaving.x, leaving.y), leaving.z) - shift), -1.0, width);
  let start = row * i32(view.size.x) + area.low.x;
  return Span(start + i32(first), start + i32(last), scan.depth + down * scan.depthPerRow + (first + shift) * scan.depthPerColumn);
}

fn depthAlong(scan: Scan, span: Span, sample: i32) -> f32 {
  return span.depth + f32(sample - span.first) * scan.depthPerColumn;
}
