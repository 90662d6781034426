// From light to bytes.
#include "../lib/filmic.wgsl"
#include "../lib/math.wgsl"
#include "../lib/music.wgsl"
#include "../lib/srgb.wgsl"

struct Tone {
  exposure: f32,
  bloom: f32,
  shafts: u32,
  filmic: u32,
  saturation: f32,
  vignette: f32,
}

var<uniform> tone: Tone;
var<uniform> music: Music;
var composed: texture_2d<f32>;
var bloom: texture_2d<f32>;
var shafts: texture_2d<f32>;
var smoothSampler: sampler;
var picture: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(8, 8)
fn develop(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(picture);
  if any(id.xy >= size) { return; }
  let place = (vec2f(id.xy) + 0.5) / vec2f(size);
  var light = textureSampleLevel(composed, smoothSampler, place, 0.0).rgb;
  if tone.bloom > 0.0 {
    let glow = textureSampleLevel(bloom, smoothSampler, place, 0.0).rgb;
    light = mix(light, glow, saturate(tone.bloom * (1.0 + music.glowDrive)));
  }
  if tone.shafts != 0u { light += textureSampleLevel(shafts, smoothSampler, place, 0.0).rgb; }
  light *= tone.exposure * (1.0 - 2.0 * tone.vignette * dot(place - 0.5, place - 0.5));
  light = max(mix(vec3f(luminance(light)), light, tone.saturation), vec3f(1e-8));

  if tone.filmic == 0u {
    textureStore(picture, id.xy, vec4f(srgbFromLinear(light), 1.0));
    return;
  }
  // Triangular noise of one step hides banding. It is fixed, so that a still scene stays still.
  let random = random4(id.xy);
  textureStore(picture, id.xy, vec4f(srgbFromLinear(filmic(light)) + (random.x - random.y) / 255.0, 1.0));
}
