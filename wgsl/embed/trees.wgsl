// The one draw, into a host's pass. Its projection and viewport can be anything, so a pixel's place
// comes from the vertices and not from where it lies on screen.
#include "../forest/draw.wgsl"
#include "host.wgsl"

struct Hosted {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(perspective, centroid) colour: vec3f,
  @location(1) @interpolate(perspective, centroid) sunlit: vec3f,
  @location(2) @interpolate(perspective, centroid) ring: vec2f,
  @location(3) @interpolate(perspective, centroid) position: vec3f,
}

@vertex
fn drawHostedTrees(@builtin(vertex_index) index: u32) -> Hosted {
  let shaded = shadeCorner(index);
  let position = cornerPosition(parts[index >> CORNER_BITS], index);
  return Hosted(shaded.clip, shaded.colour, shaded.sunlit, vec2f(shaded.ringHeight, shaded.ringLight), position);
}

@fragment
fn shadeHostedTrees(in: Hosted) -> @location(0) vec4f {
  let shaded = Shaded(in.clip, in.colour, in.sunlit, in.ring.x, in.ring.y);
  let depth = depthOf(in.position);
  var light = in.colour;
  if SHADOWS { light += sunlightOn(shaded, in.position, SELF_SHADOW_BIAS + host.shadowBias); }
  if RINGS { light += ringLightOn(shaded, host.pixelSize.x + depth * host.pixelSize.y); }
  return forTarget(throughFog(light, depth));
}
