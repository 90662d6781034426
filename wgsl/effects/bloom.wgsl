// Bloom as a pyramid of blurs (Bjørge, "Bandwidth-Efficient Rendering", SIGGRAPH 2015).

var source: texture_2d<f32>;
var sameSize: texture_2d<f32>;
var smoothSampler: sampler;
var destination: texture_storage_2d<rgba16float, write>;

// The mean of four filtered taps, each `reach` texels of the source away diagonally.
fn corners(texel: vec2u, reach: f32) -> vec4f {
  let centre = (vec2f(texel) + 0.5) / vec2f(textureDimensions(destination));
  let step = reach / vec2f(textureDimensions(source));
  let across = vec2f(step.x, -step.y);
  return 0.25 * (textureSampleLevel(source, smoothSampler, centre + step, 0.0)
    + textureSampleLevel(source, smoothSampler, centre - step, 0.0)
    + textureSampleLevel(source, smoothSampler, centre + across, 0.0)
    + textureSampleLevel(source, smoothSampler, centre - across, 0.0));
}

// At 0.75 texels the taps weigh the source 1, 3, 3, 1 along each axis.
@compute @workgroup_size(8, 8)
fn shrink(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(destination)) { return; }
  textureStore(destination, id.xy, corners(id.xy, 0.75));
}

// Wider blurs keep this share at each step, which gives the glow a long faint tail.
const SPREAD = 0.7;

@compute @workgroup_size(8, 8)
fn grow(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(destination)) { return; }
  textureStore(destination, id.xy, mix(textureLoad(sameSize, id.xy, 0), corners(id.xy, 0.7), SPREAD));
}
