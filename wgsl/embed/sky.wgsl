// The sky, as one triangle at the far end of a host's depth.
#include "../world/sky.wgsl"
#include "host.wgsl"

struct SkyPoint {
  @builtin(position) clip: vec4f,
  @location(0) ray: vec3f,
}

@vertex
fn drawHostedSky(@builtin(vertex_index) index: u32) -> SkyPoint {
  let corner = 4.0 * vec2f(vec2u(index & 1u, index >> 1u)) - 1.0;
  return SkyPoint(vec4f(corner, host.farDepth, 1.0), (world.rayFromClip * vec3f(corner, 1.0)).xyz);
}

@fragment
fn shadeHostedSky(in: SkyPoint) -> @location(0) vec4f {
  return forTarget(skyRadiance(normalize(in.ray)));
}
