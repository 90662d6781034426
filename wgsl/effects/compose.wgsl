// Adds the sky wherever nothing solid was drawn, and the lakes' reflections. Alpha keeps how much of each pixel is solid.
#include "reflections.wgsl"

override WATER: bool;

var composed: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn compose(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(composed);
  if any(id.xy >= size) { return; }
  var depths = vec4f(drawnDepthAt(id.xy, 0));
  for (var i = 1; i < SAMPLES; i++) { depths[i] = drawnDepthAt(id.xy, i); }
  // The light to add to the farthest samples: the sky if they are empty, or a reflection if they
  // are water.
  let farthest = min(min(depths.x, depths.y), min(depths.z, depths.w));
  var missing = vec3f();
  if farthest == 0.0 {
    missing = skyRadiance(normalize(rayThrough(vec2f(id.xy) + 0.5, size)));
  } else if WATER {
    missing = reflectionAt(id.xy, farthest);
  }

  var sum = vec4f();
  for (var i = 0; i < SAMPLES; i++) {
    var colour = drawnColourAt(id.xy, i);
    if depths[i] == 0.0 && sky.hasTransparency == 0u { colour = vec3f(); }
    if depths[i] <= 1.1 * farthest { colour += missing; }
    // Bright samples count for less (Karis 2014); a plain mean leaves edges against the sun jagged.
    sum += vec4f(colour, 1.0) / max(luminance(colour), 1.0);
  }
  textureStore(composed, id.xy, vec4f(sum.rgb / sum.a, dot(sign(depths), vec4f(0.25))));
}
