// A depth-only rasteriser that errs, by a known margin, on the side of drawing: a triangle hides
// only samples that the hardware is sure to give it, and is kept if the hardware might give it any.
#include "tally.wgsl"

// In pixels. Hardware snaps corners to a grid of 1/16 pixel or finer, which moves them by up to
// 1/32; the rest covers rounding that differs between this stage and the vertex stage.
const SNAP_MARGIN = 0.04;
// Relative. About 150 times a float's rounding, for the same differences in depth.
const DEPTH_MARGIN = 1e-5;

// The depth of the nearest occluder at each sample, as bits: positive floats sort like integers.
var<storage, read_write> occluders: array<atomic<u32>>;

fn sampleIndex(pixel: vec2u, sample: u32) -> u32 {
  return (pixel.y * view.size.x + pixel.x) * view.samples + sample;
}

// WebGPU's standard sample positions.
fn sampleOffset(sample: u32) -> vec2f {
  if view.samples == 1u { return vec2f(0.5); }
  return vec2f(f32((0x5173u >> (4u * sample)) & 7u), f32(2u * sample + 1u)) / 8.0;
}

// Corners in pixels and depth.
alias Corners = array<vec3f, 3>;

// The pixels that may have a sample in a triangle; none if `high` is below `low`.
struct Footprint {
  low: vec2i,
  high: vec2i,
}

fn footprint(corners: Corners) -> Footprint {
  let inset = select(0.125, 0.5, view.samples == 1u) - SNAP_MARGIN;
  let low = ceil(min(min(corners[0].xy, corners[1].xy), corners[2].xy) - (1.0 - inset));
  let high = floor(max(max(corners[0].xy, corners[1].xy), corners[2].xy) - inset);
  return Footprint(max(vec2i(low), vec2i()), min(vec2i(high), vec2i(view.size) - 1));
}

fn nearestDepth(corners: Corners) -> f32 {
  return max(max(corners[0].z, corners[1].z), corners[2].z) * (1.0 + DEPTH_MARGIN);
}

// The three edge functions of a triangle (Pineda 1988) and its depth, as planes about its first corner.
struct Planes {
  origin: vec2f,
  atOrigin: vec4f,
  perX: vec4f,
  perY: vec4f,
  // How far snapping can move each.
  margin: vec4f,
  nearest: f32,
}

fn planes(corners: Corners) -> Planes {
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
  let nearest = nearestDepth(corners);
  var margin = SNAP_MARGIN * (abs(perX) + abs(perY));
  // A triangle seen edge on has no usable depth plane.
  margin.w += select(DEPTH_MARGIN * nearest, 1.0, area < 1e-4);
  return Planes(corners[0].xy, vec4f(area, 0.0, 0.0, corners[0].z), perX, perY, margin, nearest);
}

// Whether the triangle may show in a pixel. With `occlude`, it also hides what is behind it there.
fn rasterisePixel(triangle: Planes, pixel: vec2u, occlude: bool) -> bool {
  var mayShow = false;
  for (var sample = 0u; sample < view.samples; sample++) {
    let at = vec2f(pixel) + sampleOffset(sample) - triangle.origin;
    let value = triangle.atOrigin + at.x * triangle.perX + at.y * triangle.perY;
    let most = value + triangle.margin;
    if any(most.xyz < vec3f()) { continue; }

    let occluder = &occluders[sampleIndex(pixel, sample)];
    let depth = bitcast<f32>(atomicLoad(occluder));
    if min(most.w, triangle.nearest) < depth { continue; }
    mayShow = true;

    let least = value - triangle.margin;
    if occlude && all(least > vec4f(0.0, 0.0, 0.0, depth)) { atomicMax(occluder, bitcast<u32>(least.w)); }
  }
  return mayShow;
}
