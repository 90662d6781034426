#include "../world/grass.wgsl"
#include "host.wgsl"

@fragment
fn shadeHostedGrass(in: Blade) -> @location(0) vec4f {
  return forTarget(throughFog(in.colour, 1.0 / in.clip.w));
}
