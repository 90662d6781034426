// From light to what a host's colour target holds: its fog, then tone and encoding if it wants them.
#include "../lib/filmic.wgsl"
#include "../lib/srgb.wgsl"
#include "../lib/world.wgsl"

// For a target that shows its bytes as they are.
override ENCODES: bool;
override FILMIC: bool;

struct Host {
  // The distance in front of the camera is the dot product of this and (position, 1).
  depthPlane: vec4f,
  fogColour: vec3f,
  fogDensity: f32,
  fogStart: f32,
  // One over the distance in which fog then becomes opaque; 0 for none.
  fogPerMetre: f32,
  // In metres, at depth 0 and for each metre of depth.
  pixelSize: vec2f,
  // In metres: added to how far toward the sun the shadow map is looked up.
  shadowBias: f32,
  // The depth that the host clears to.
  farDepth: f32,
  exposure: f32,
  saturation: f32,
}

var<uniform> host: Host;

fn depthOf(position: vec3f) -> f32 {
  return dot(host.depthPlane, vec4f(position, 1.0));
}

fn throughFog(light: vec3f, depth: f32) -> vec3f {
  let ranged = smoothstep(0.0, 1.0, (depth - host.fogStart) * host.fogPerMetre);
  let thickness = host.fogDensity * depth;
  return mix(host.fogColour, light, (1.0 - ranged) * exp(-thickness * thickness));
}

fn forTarget(light: vec3f) -> vec4f {
  var colour = host.exposure * max(mix(vec3f(luminance(light)), light, host.saturation), vec3f(1e-8));
  if FILMIC { colour = filmic(colour); }
  if ENCODES { colour = srgbFromLinear(colour); }
  return vec4f(colour, 1.0);
}
