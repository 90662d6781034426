// Shafts of sunlight: how much open sky lies between a pixel and the sun (Mitchell, GPU Gems 3, ch. 13).
#include "../lib/math.wgsl"

const SHAFT_STEPS = 48u;

struct Shafts {
  colour: vec3f,
  // In texture coordinates.
  sun: vec2f,
  // The tangents of the angles that the picture's width and height span.
  span: vec2f,
}

var<uniform> shafts: Shafts;
// Alpha is how much of a texel is not sky.
var source: texture_2d<f32>;
var smoothSampler: sampler;
var destination: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn gatherShafts(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(destination);
  if any(id.xy >= size) { return; }
  let start = (vec2f(id.xy) + 0.5) / vec2f(size);
  let jitter = random4(id.xy).x;
  var open = 0.0;
  for (var i = 0u; i < SHAFT_STEPS; i++) {
    // Stopping short of the sun keeps one leaf in front of it from dimming the whole picture.
    let place = mix(start, shafts.sun, 0.9 * (f32(i) + jitter) / f32(SHAFT_STEPS));
    open += 1.0 - textureSampleLevel(source, smoothSampler, place, 0.0).a;
  }
  let away = (start - shafts.sun) * shafts.span;
  let falloff = 1.0 / (1.0 + 6.0 * dot(away, away));
  textureStore(destination, id.xy, vec4f(shafts.colour * (falloff * falloff * open / f32(SHAFT_STEPS)), 0.0));
}
