#include "../lib/math.wgsl"

const NOISE_SIZE = 256u;

var level: texture_storage_2d<rgba8unorm, write>;

// Perlin's gradient noise, four at once, on a lattice that wraps after `period` points.
fn gradientNoise(place: vec2f, period: u32) -> vec4f {
  let inside = fract(place);
  let fade = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
  var sum = vec4f();
  for (var i = 0u; i < 4u; i++) {
    let corner = vec2u(i & 1u, i >> 1u);
    let angle = TAU * (random4((vec2u(place) + corner) % period + period * 7u) - 0.5);
    let offset = inside - vec2f(corner);
    let weights = select(1.0 - fade, fade, corner == vec2u(1u));
    sum += weights.x * weights.y * (cos(angle) * offset.x + sin(angle) * offset.y);
  }
  return sum;
}

// Each mip level leaves out the octaves that it is too coarse to show.
@compute @workgroup_size(8, 8)
fn bakeNoise(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(level).x;
  if any(id.xy >= vec2u(size)) { return; }
  var sum = vec4f(0.5);
  var amplitude = 0.55;
  for (var period = 4u; 2u * period <= size; period *= 2u) {
    // Shifted, so that the octaves' lattices, where each is zero, do not line up.
    sum += amplitude * gradientNoise((vec2f(id.xy) + 0.5) / f32(size) * f32(period) + 0.37, period);
    amplitude *= 0.6;
  }
  textureStore(level, id.xy, sum);
}
