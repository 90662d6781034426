#include "view.wgsl"

override SHADOWS: bool;

var<uniform> sunView: View;
var shadowMap: texture_depth_2d;
var shadowSampler: sampler_comparison;

// Texture coordinates and depth of a point in the sun's view.
fn shadowCoordinates(position: vec3f) -> vec3f {
  let clip = project(sunView, position);
  return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, clip.z);
}

// The share of sunlight that reaches a point. `beyond` stands in for it where the map ends.
fn sunVisibility(coordinates: vec3f, beyond: f32) -> f32 {
  // Four filtered taps on a turned square give a soft edge about three texels wide.
  let tap = vec2f(0.9, 0.35) / vec2f(sunView.size);
  let turned = vec2f(-tap.y, tap.x);
  let lit = textureSampleCompareLevel(shadowMap, shadowSampler, coordinates.xy + tap, coordinates.z)
    + textureSampleCompareLevel(shadowMap, shadowSampler, coordinates.xy - tap, coordinates.z)
    + textureSampleCompareLevel(shadowMap, shadowSampler, coordinates.xy + turned, coordinates.z)
    + textureSampleCompareLevel(shadowMap, shadowSampler, coordinates.xy - turned, coordinates.z);
  let toRim = 0.5 - abs(coordinates - 0.5);
  return mix(beyond, 0.25 * lit, saturate(min(60.0 * min(toRim.x, toRim.y), 8.0 * toRim.z)));
}
