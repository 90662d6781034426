// Plain instancing: one instance a tree, nothing culled.
#include "plant.wgsl"

// Every model's mesh as the same number of quads, so that one index buffer serves them all.
var<storage> quads: array<vec4u>;

@vertex
fn drawEveryTree(@builtin(vertex_index) corner: u32, @builtin(instance_index) id: u32) -> Lit {
  let tree = trees[id];
  return litInPose(windPose(tree), treeTint(tree), quads[treeModel(tree) * bench.modelVertices + corner]);
}

@vertex
fn drawListedTrees(@location(0) words: vec4u, @location(1) id: u32) -> Lit {
  let tree = trees[id];
  return litInPose(windPose(tree), treeTint(tree), words);
}

@vertex
fn drawPlainGround(@location(0) point: vec2f) -> Lit {
  return litGround(point);
}

// Alpha tells trees from ground and sky.
@fragment
fn paintTree(lit: Lit) -> @location(0) vec4f {
  return vec4f(lit.colour, 1.0);
}

@fragment
fn paintGround(lit: Lit) -> @location(0) vec4f {
  return vec4f(lit.colour, 0.0);
}
