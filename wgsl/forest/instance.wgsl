// What culling hands to the draw.
#include "model.wgsl"
#include "tree.wgsl"

// The `tree` of undergrowth. The id pass adds 1, which wraps to 0, "no tree".
const NOT_A_TREE = 0xffffffffu;

// A tree as one LOD or one impostor view. A tree in a cross-fade has several.
//
// The words after `traits` hold two half floats, which a fragment unpacks at an eighth of the cost of bytes.
struct Instance {
  root: vec3f,
  // Its place in `trees`.
  tree: u32,
  traits: u32,
  leanAndWidening: u32,
  // The range of dither values whose pixels it gets.
  fade: u32,
  // A mesh's morph toward its coarser LOD, or the share of a one-quad card that is cropped from below.
  morphAndCrownRadius: u32,
  // The direction to the sun in the model's space, and how backlit the tree is.
  sunAndBacklight: vec2u,
  // What its leaves' albedo is multiplied by, and how much paler a gust turns them.
  tintAndSheen: vec2u,
  // `hazeTowards` its centre.
  hazeAndClarity: vec2u,
  // Four bytes; see `farShadeOf`.
  farShade: u32,
  // Two signed 16-bit fractions: a host's tilt (see tilt.wgsl), or else half the slope that it lies on.
  tiltOrSlope: u32,
}

fn packHalves(values: vec4f) -> vec2u {
  return vec2u(pack2x16float(values.xy), pack2x16float(values.zw));
}

fn unpackHalves(words: vec2u) -> vec4f {
  return vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
}

// A meshlet, or one quad of a card.
struct DrawEntry {
  instance: u32,
  firstVertex: u32,
}

// The draw repeats one pattern of this many quads, which 16-bit indices can name.
const PATTERN_QUADS = 16384u;

struct DrawArguments {
  // For `drawIndexedIndirect`.
  indexCount: u32,
  instanceCount: u32,
  firstIndex: u32,
  baseVertex: u32,
  firstInstance: u32,

  // The list holds this many meshlets, and then the cards' quads.
  meshlets: u32,
  quads: u32,
  quadsPerRepeat: u32,
}

fn instanceTree(instance: Instance) -> Tree {
  return Tree(vec3f(), instance.traits);
}

fn instanceMorph(instance: Instance) -> f32 {
  return unpack2x16float(instance.morphAndCrownRadius).x;
}

fn crownRadius(instance: Instance) -> f32 {
  return unpack2x16float(instance.morphAndCrownRadius).y;
}

fn withMorph(instance: Instance, morph: f32) -> u32 {
  return pack2x16float(vec2f(morph, crownRadius(instance)));
}

// `poseAt`, with the stiffness and the height of the tree's model.
fn modelPose(tree: Tree, root: vec3f, lean: f32, widening: f32) -> Pose {
  var pose = poseAt(tree, root, lean, widening);
  let model = &models[treeModel(tree)];
  pose.stance.flexibility = model.flexibility;
  pose.stance.perHeight = 1.0 / (model.height * pose.scale.y);
  return pose;
}

fn instancePose(instance: Instance) -> Pose {
  let leanAndWidening = unpack2x16float(instance.leanAndWidening);
  var pose = modelPose(instanceTree(instance), instance.root, leanAndWidening.x, leanAndWidening.y);
  if TILTS { return tilted(pose, unpack2x16snorm(instance.tiltOrSlope)); }
  pose.slope = 2.0 * unpack2x16snorm(instance.tiltOrSlope);
  return pose;
}
