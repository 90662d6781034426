// Lays the title card over a picture and writes it as encoders take it: I420, with the matrix and
// the limited range of ITU-R BT.709.
#include "../lib/math.wgsl"

// A thread takes two rows of this many pixels, which make one word of each chroma plane.
const BLOCK_WIDTH = 8u;

// In words.
struct Planes {
  chromaStride: u32,
  blueStart: u32,
  redStart: u32,
  cardOpacity: f32,
}

var<uniform> planes: Planes;
var picture: texture_2d<f32>;
var card: texture_2d<f32>;
var<storage, read_write> words: array<u32>;

fn colourAt(place: vec2u) -> vec3f {
  let texel = min(place, textureDimensions(picture) - 1u);
  let colour = textureLoad(picture, texel, 0).rgb;
  if planes.cardOpacity == 0.0 { return colour; }
  let over = textureLoad(card, texel, 0);
  return mix(colour, over.rgb, over.a * planes.cardOpacity);
}

@compute @workgroup_size(8, 8)
fn split(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= planes.chromaStride || 2u * id.y >= textureDimensions(picture).y { return; }
  var means: array<vec3f, 4>;
  for (var word = 0u; word < 4u; word++) {
    let at = 2u * id.xy + vec2u(word % 2u, word / 2u);
    var lumas: vec4f;
    for (var i = 0u; i < 4u; i++) {
      let colour = colourAt(vec2u(4u * at.x + i, at.y));
      lumas[i] = luminance(colour);
      means[word % 2u * 2u + i / 2u] += colour / 4.0;
    }
    words[at.y * 2u * planes.chromaStride + at.x] = pack4x8unorm((16.0 + 219.0 * lumas) / 255.0);
  }

  let scales = 112.0 / (1.0 - vec2f(luminance(vec3f(0, 0, 1)), luminance(vec3f(1, 0, 0))));
  var blues: vec4f;
  var reds: vec4f;
  for (var i = 0u; i < 4u; i++) {
    let chroma = (128.0 + scales * (means[i].br - luminance(means[i]))) / 255.0;
    blues[i] = chroma.x;
    reds[i] = chroma.y;
  }
  let word = id.y * planes.chromaStride + id.x;
  words[planes.blueStart + word] = pack4x8unorm(blues);
  words[planes.redStart + word] = pack4x8unorm(reds);
}
