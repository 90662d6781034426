// Develops `composed`, with its bloom and shafts, at the picture's size.
#include "../lib/music.wgsl"
#include "develop.wgsl"

var<uniform> music: Music;
var composed: texture_2d<f32>;
var bloom: texture_2d<f32>;
var shafts: texture_2d<f32>;
var smoothSampler: sampler;

@compute @workgroup_size(8, 8)
fn develop(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(picture)) { return; }
  let place = placeInPicture(id.xy);
  var light = textureSampleLevel(composed, smoothSampler, place, 0.0).rgb;
  if tone.bloom > 0.0 {
    let glow = textureSampleLevel(bloom, smoothSampler, place, 0.0).rgb;
    light = mix(light, glow, saturate(tone.bloom * (1.0 + music.glowDrive)));
  }
  if tone.shafts != 0u { light += textureSampleLevel(shafts, smoothSampler, place, 0.0).rgb; }
  developPixel(id.xy, light);
}
