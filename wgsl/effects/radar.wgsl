// The focus radar, over the finished picture. Angles are in turns, clockwise from straight up;
// lengths are in halves of the picture's shorter side.
#include "../lib/math.wgsl"
#include "../lib/music.wgsl"

struct Radar {
  // Encoded, as the picture is.
  spectrumColour: vec3f,
  // From lengths to clip space.
  scale: vec2f,
  pixel: f32,
  // No rim reaches farther than this.
  extent: f32,
  gateAngle: f32,
  focusAngle: f32,
  earlierFocusAngle: f32,
  sharpness: f32,
  radius: f32,
  discRadius: f32,
  swell: f32,
  lift: f32,
  spectrum: f32,
  opacity: f32,
}

var<uniform> radar: Radar;
var<uniform> music: Music;

// (1 + cos 2x) / 2 is 1 − sin² x, which stays exact at the peak, where the power magnifies any error.
fn bump(radar: Radar, angle: f32, peak: f32) -> f32 {
  let sine = sinTurns(0.5 * (angle - peak));
  return pow(max(1.0 - sine * sine + radar.lift * radar.sharpness, 1e-6), radar.sharpness);
}

// The rim's radius in red, green and blue.
fn rimRadii(radar: Radar, angle: f32) -> vec3f {
  let toGate = radar.swell * bump(radar, angle, radar.gateAngle);
  let now = toGate * bump(radar, angle, radar.focusAngle);
  let earlier = toGate * bump(radar, angle, radar.earlierFocusAngle);
  return radar.radius + vec3f(now, 0.5 * (now + earlier), earlier);
}

fn bandLevel(band: u32) -> f32 {
  let index = min(band, music.bandCount - 1u);
  return music.bandLevels[index / 4u][index % 4u];
}

// The lowest band is at the bottom and the highest at the top, on both sides.
fn spectrumAt(angle: f32) -> f32 {
  let band = (1.0 - 2.0 * abs(angle - round(angle))) * f32(music.bandCount - 1u);
  return mix(bandLevel(u32(band)), bandLevel(u32(band) + 1u), smoothstep(0.0, 1.0, fract(band)));
}

struct RadarFragment {
  @builtin(position) clip: vec4f,
  @location(0) place: vec2f,
}

@vertex
fn drawRadar(@builtin(vertex_index) index: u32) -> RadarFragment {
  let place = radar.extent * (2.0 * vec2f(vec2u(index & 1u, index >> 1u)) - 1.0);
  return RadarFragment(vec4f(place * radar.scale, 0.0, 1.0), place);
}

// A tick on the disc shows the aim while it is too far from the gate for the rim to swell.
fn aimTick(place: vec2f) -> f32 {
  let aim = vec2f(sinTurns(radar.focusAngle), sinTurns(radar.focusAngle + 0.25));
  let along = clamp(dot(place, aim), 0.78 * radar.discRadius, 0.9 * radar.discRadius);
  return saturate(0.5 + (0.014 * radar.discRadius - distance(place, along * aim)) / radar.pixel);
}

// How much of a pixel lies where `inside` is positive. Dividing by its gradient keeps edges one pixel
// soft, also on the steep flanks of the swelling.
fn coverage(inside: vec4f) -> vec4f {
  let across = dpdx(inside);
  let down = dpdy(inside);
  return saturate(0.5 + inside * inverseSqrt(max(across * across + down * down, vec4f(radar.pixel * radar.pixel))));
}

@fragment
fn shadeRadar(in: RadarFragment) -> @location(0) vec4f {
  let fromCentre = length(in.place);
  let angle = atan2(in.place.x, in.place.y + 1e-9) / TAU;
  let radii = rimRadii(radar, angle);
  let level = radar.spectrum * spectrumAt(angle);
  let covered = coverage(vec4f(radii, radii.g + level) - fromCentre);
  let rim = vec4f(covered.rgb, max(covered.r, covered.b));
  // The spectrum is a see-through flame on the rim, brightest at its tips.
  let outward = saturate((fromCentre - radii.g) / max(level, radar.pixel));
  let flame = vec4f(radar.spectrumColour, 1.0) * (covered.a - covered.g) * (0.3 + 0.7 * outward * outward);
  let disc = saturate(0.5 + (radar.discRadius - fromCentre) / radar.pixel);
  return radar.opacity * mix(rim + flame * (1.0 - rim.a), vec4f(vec3f(aimTick(in.place)), 1.0), disc);
}
