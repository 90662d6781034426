// Lays the title card over a picture and writes it as encoders take it: I420, with the matrix and
// the limited range of ITU-R BT.709.
#include "../lib/math.wgsl"

// A thread takes two rows of this many pixels, which make one word of each chroma plane.
const BLOCK_WIDTH = 8u;

override HAS_CARD: bool;

// The stride and the starts are in words.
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

fn colourAt(place: vec2u, last: vec2u) -> vec3f {
  let texel = min(place, last);
  let colour = textureLoad(picture, texel, 0).rgb;
  if !HAS_CARD { return colour; }
  let over = textureLoad(card, texel, 0);
  return mix(colour, over.rgb, over.a * planes.cardOpacity);
}

// Writes the luma of the four pixels of word `at`, and returns the sums of their two pairs.
fn writeLuma(at: vec2u, last: vec2u) -> mat2x3f {
  let first = vec2u(4u * at.x, at.y);
  let a = colourAt(first, last);
  let b = colourAt(first + vec2u(1, 0), last);
  let c = colourAt(first + vec2u(2, 0), last);
  let d = colourAt(first + vec2u(3, 0), last);
  let lumas = vec4f(luminance(a), luminance(b), luminance(c), luminance(d));
  words[at.y * 2u * planes.chromaStride + at.x] = pack4x8unorm((16.0 + 219.0 * lumas) / 255.0);
  return mat2x3f(a + b, c + d);
}

// Cb and Cr of the sum of four pixels.
fn chroma(sum: vec3f) -> vec2f {
  let scales = 112.0 / (1.0 - vec2f(luminance(vec3f(0, 0, 1)), luminance(vec3f(1, 0, 0))));
  return (128.0 + scales * (sum.br - luminance(sum)) / 4.0) / 255.0;
}

@compute @workgroup_size(8, 8)
fn split(@builtin(global_invocation_id) id: vec3u) {
  let last = textureDimensions(picture) - 1u;
  let at = 2u * id.xy;
  if id.x >= planes.chromaStride || at.y > last.y { return; }
  let left = writeLuma(at, last) + writeLuma(at + vec2u(0, 1), last);
  let right = writeLuma(at + vec2u(1, 0), last) + writeLuma(at + 1u, last);
  let chromas = transpose(mat4x2f(chroma(left[0]), chroma(left[1]), chroma(right[0]), chroma(right[1])));
  let word = id.y * planes.chromaStride + id.x;
  words[planes.blueStart + word] = pack4x8unorm(chromas[0]);
  words[planes.redStart + word] = pack4x8unorm(chromas[1]);
}
