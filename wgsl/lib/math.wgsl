const PI = 3.14159265;
const TAU = 6.28318531;

// The sine of an angle in turns. WGSL bounds the error of sin only within ±π, so it is wrapped first.
fn sinTurns(turns: f32) -> f32 {
  return sin(TAU * (turns - round(turns)));
}

// Scrambles the bits of an integer with two rounds of xor-shift and multiply.
fn hash(value: u32) -> u32 {
  var bits = (value ^ (value >> 16u)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
  return bits ^ (bits >> 16u);
}

// Four unrelated numbers from 0 to 1 for a point of a grid.
fn random4(point: vec2u) -> vec4f {
  return unpack4x8unorm(hash(point.x + point.y * 0x9e3779b9u));
}

fn luminance(colour: vec3f) -> f32 {
  return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}
