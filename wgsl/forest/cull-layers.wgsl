// Scatters the undergrowth. Nothing of it is stored: each layer is a grid fixed to the ground, and a
// thread for each site near the camera decides from a hash whether a plant stands there.
#include "../lib/noise.wgsl"
#include "../world/path.wgsl"
#include "bounds.wgsl"
#include "make-instance.wgsl"

const MAX_LAYERS = 8u;
// In metres: the noise that gathers plants in patches repeats after this.
const CLUMP_PATTERN = 64.0;
// Plants span this many octaves of size.
const SIZE_OCTAVES = 0.9;
// A smaller plant's shadow would be lost in the shadow map's blur.
const LEAST_CASTER_TRIANGLES = 4.0;

struct Layer {
  // The grid's first site within range, and where that is from the camera.
  firstSite: vec2i,
  corner: vec2f,
  spacing: f32,
  sitesAcross: u32,
  range: f32,
  shade: f32,
  clumping: f32,
  firstModel: u32,
  variants: u32,
  seed: u32,
}

struct Undergrowth {
  path: Path,
  // The camera's place in the noise's pattern.
  patternOffset: vec2f,
  trailWidth: f32,
  // The share of the plants that is wanted.
  density: f32,
}

var<uniform> layers: array<Layer, MAX_LAYERS>;
var<uniform> undergrowth: Undergrowth;

// From 0 to 1: the chance of a plant at a point.
fn suitability(layer: Layer, point: vec2f) -> f32 {
  let place = (point + undergrowth.patternOffset) / CLUMP_PATTERN + random4(vec2u(layer.seed)).xy;
  let patches = smoothstep(0.45, 0.6, textureSampleLevel(noise, noiseSampler, place, 1.0).r);
  let cover = smoothstep(0.05, 0.5, canopyCover(point));
  let light = mix(1.0, select(1.0 - cover, cover, layer.shade > 0.0), abs(layer.shade));
  return undergrowth.density * mix(1.0, patches, layer.clumping) * light;
}

fn cullPlant(layer: Layer, site: vec2u) {
  let bits = hash(hash(u32(layer.firstSite.x) + site.x + layer.seed) + u32(layer.firstSite.y) + site.y);
  let random = unpack4x8unorm(bits);
  let looks = hash(bits);
  let point = layer.corner + (vec2f(site) + 0.9 * random.xy) * layer.spacing;
  // Each has a range of its own, toward which it narrows and sinks, so that the layer has no edge.
  let range = layer.range * mix(0.5, 1.0, random.z);
  if length(point) > range || random.w >= suitability(layer, point) { return; }
  let land = landAt(point);
  var root = vec3f(point.x, land.height, point.y);
  let presence = saturate(6.0 - 6.0 * distance(root, world.eye) / range);
  if presence < 0.05 || waterDepth(land) > -0.002 * terrain.relief || !isInWorld(root) { return; }

  let scaleByte = u32(128.0 + SIZE_OCTAVES / SCALE_OCTAVES * (f32((looks >> 8u) & 255u) - 128.0));
  let tree = Tree(vec3f(), (looks & 0xff00ffu) | (scaleByte << 8u) | ((layer.firstModel + (looks >> 24u) % layer.variants) << 24u));
  let model = &models[treeModel(tree)];
  let size = treeScale(tree) * vec2f(model.radius, model.height);
  if distanceFromPath(undergrowth.path, point) < 0.5 * undergrowth.trailWidth + 0.8 * size.x { return; }
  root.y -= (1.0 - presence) * size.y;
  let lean = gustLean(world.sway, point);
  let column = Column(root, size.x, size.y, model.flexibility * swayReach(currentSway(), lean, size.y) + length(land.slope) * size.x + 0.5 * size.y);
  let bounds = columnBounds(column);
  if isOutsideFrustum(bounds) { return; }

  let centre = treeCentre(tree, root);
  // It has no impostor, so it is a mesh however small.
  let near = NearTree(wantedTriangles(culling.detail, 2.0 * size.x * max(size.y, 0.3 * size.x), distance(centre.position, world.eye)), 1e-9);
  if culling.viewer.w == 0.0 && near.triangles < LEAST_CASTER_TRIANGLES { return; }
  countMeshletDemand(treeModel(tree), near);
  if isOccluded(bounds) { return; }
  var instance = instanceOf(NOT_A_TREE, tree, root, lean, presence, vec2f(), centre);
  instance.tiltOrSlope = pack2x16snorm(0.5 * land.slope);
  listNear(instance, near);
  atomicAdd(&counters.undergrowth, 1u);
}

// Workgroups share a layer's sites in x, and have one layer each in y.
@compute @workgroup_size(WORKGROUP)
fn cullLayers(thread: Thread) {
  let layer = layers[thread.id.y];
  for (var i = thread.id.x; i < layer.sitesAcross * layer.sitesAcross; i += stride(thread)) {
    cullPlant(layer, vec2u(i % layer.sitesAcross, i / layer.sitesAcross));
  }
}
