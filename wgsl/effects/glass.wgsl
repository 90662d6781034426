// What the see-through, glowing things of the world share.
#include "../lib/view.wgsl"
#include "../lib/world.wgsl"

var<uniform> view: View;

// The share of a point's light that the haze lets through.
fn clarityAt(position: vec3f) -> f32 {
  return exp(-world.light.haze * distance(position, world.eye));
}

fn rotated(vector: vec3f, quaternion: vec4f) -> vec3f {
  return vector + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, vector) + quaternion.w * vector);
}
