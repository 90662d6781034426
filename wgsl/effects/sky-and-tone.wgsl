// With nothing to resolve, blur or scale, the sky and the tone take one pass and no texture between.
#include "../world/sky.wgsl"
#include "develop.wgsl"

@compute @workgroup_size(8, 8)
fn developWithSky(@builtin(global_invocation_id) id: vec3u) {
  if all(id.xy < textureDimensions(picture)) { developPixel(id.xy, drawnWithSky(id.xy).rgb); }
}
