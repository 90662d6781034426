// A part is one meshlet of one tree in the frame. Culling lists parts; the draw's indices name a
// part in their high bits and one of its corners in the low ones.
#include "mesh.wgsl"
#include "tree.wgsl"

struct Part {
  tree: u32,
  meshlet: u32,
  // Which copy of the forest, as two signed 11-bit numbers, under 10 bits of morph.
  tileAndMorph: u32,
  // Two half floats.
  leanAndWidening: u32,
}

fn packTile(tile: vec2i) -> u32 {
  return (u32(tile.x) & 2047u) | ((u32(tile.y) & 2047u) << 11u);
}

fn unpackTile(bits: u32) -> vec2i {
  return vec2i(extractBits(i32(bits), 0u, 11u), extractBits(i32(bits), 11u, 11u));
}

fn makePart(tree: u32, meshlet: u32, tile: vec2i, morph: f32, lean: f32, widening: f32) -> Part {
  return Part(tree, meshlet, packTile(tile) | (u32(morph * 1023.0) << 22u), pack2x16float(vec2f(lean, widening)));
}

fn partMorph(part: Part) -> f32 {
  return f32(part.tileAndMorph >> 22u) / 1023.0;
}

fn partPose(part: Part, tree: Tree) -> Pose {
  let leanAndWidening = unpack2x16float(part.leanAndWidening);
  return treePose(tree, unpackTile(part.tileAndMorph), leanAndWidening.x, leanAndWidening.y);
}
