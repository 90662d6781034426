// The trail of a swipe: a ribbon with a white core, over the finished picture.

struct Trail {
  // Encoded, as the picture is.
  colour: vec3f,
  // From halves of the shorter side to clip space.
  scale: vec2f,
}

struct TrailPoint {
  // In halves of the shorter side, from the picture's centre, with y up.
  place: vec2f,
  // From there to the ribbon's edge.
  toEdge: vec2f,
  opacity: f32,
}

var<uniform> trail: Trail;
var<storage> trailPoints: array<TrailPoint>;

struct TrailFragment {
  @builtin(position) clip: vec4f,
  // The distance from the middle and the half width there: their ratio has no kinks in a taper.
  @location(0) across: vec2f,
  @location(1) opacity: f32,
}

@vertex
fn drawTrail(@builtin(vertex_index) index: u32) -> TrailFragment {
  let point = trailPoints[index / 2u];
  let side = select(-1.0, 1.0, index % 2u == 1u);
  let clip = (point.place + side * point.toEdge) * trail.scale;
  return TrailFragment(vec4f(clip, 0.0, 1.0), vec2f(side, 1.0) * length(point.toEdge), point.opacity);
}

@fragment
fn shadeTrail(in: TrailFragment) -> @location(0) vec4f {
  let fromMiddle = abs(in.across.x) / max(in.across.y, 1e-6);
  let inward = saturate(1.0 - fromMiddle);
  let core = smoothstep(0.8, 0.93, inward);
  let halo = inward * inward * (0.25 + 1.2 * inward * inward);
  return in.opacity * vec4f(mix(trail.colour * halo, vec3f(1.0), core), max(0.7 * halo, core));
}
