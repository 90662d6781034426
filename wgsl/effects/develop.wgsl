// From light to bytes.
#include "../lib/filmic.wgsl"
#include "../lib/math.wgsl"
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
var picture: texture_storage_2d<rgba8unorm, write>;

fn placeInPicture(pixel: vec2u) -> vec2f {
  return (vec2f(pixel) + 0.5) / vec2f(textureDimensions(picture));
}

fn developPixel(pixel: vec2u, arriving: vec3f) {
  let fromCentre = placeInPicture(pixel) - 0.5;
  let exposed = arriving * tone.exposure * (1.0 - 2.0 * tone.vignette * dot(fromCentre, fromCentre));
  let light = max(mix(vec3f(luminance(exposed)), exposed, tone.saturation), vec3f(1e-8));
  if tone.filmic == 0u {
    textureStore(picture, pixel, vec4f(srgbFromLinear(light), 1.0));
    return;
  }
  // Triangular noise of one step hides banding. It is fixed, so that a still scene stays still.
  let random = random4(pixel);
  textureStore(picture, pixel, vec4f(srgbFromLinear(filmic(light)) + (random.x - random.y) / 255.0, 1.0));
}
