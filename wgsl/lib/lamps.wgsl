// A few point lights near the camera, which cast no shadows.

const MAX_LAMPS = 4u;

override LAMPS: bool = false;

struct Lamps {
  positions: array<vec4f, 4>,
  // Black for a lamp that is not in use.
  colours: array<vec4f, 4>,
}

var<uniform> lamps: Lamps;

fn lampLight(position: vec3f, normal: vec3f) -> vec3f {
  var light = vec3f();
  if !LAMPS { return light; }
  for (var i = 0u; i < MAX_LAMPS; i++) {
    let toLamp = lamps.positions[i].xyz - position;
    // A lamp is about a metre across, so nothing is ever nearer to all of it than that.
    let squared = 1.0 + dot(toLamp, toLamp);
    light += lamps.colours[i].rgb * (0.6 + 0.4 * dot(normal, toLamp) * inverseSqrt(squared)) / squared;
  }
  return light;
}
