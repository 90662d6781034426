#include "../world/ground.wgsl"
#include "host.wgsl"

@fragment
fn shadeHostedGround(in: GroundPoint) -> @location(0) vec4f {
  return forTarget(throughFog(groundLight(in), depthOf(in.position)));
}
