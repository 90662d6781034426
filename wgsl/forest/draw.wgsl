// The one draw: every species at every level, from indices that name a part and a corner.
#include "part.wgsl"
#include "shade.wgsl"

var<storage> parts: array<Part>;

fn cornerAddress(part: Part, index: u32) -> u32 {
  return vertexAddress(part.meshlet, extractBits(index, 0u, CORNER_BITS));
}

fn shadeCorner(index: u32) -> Shaded {
  let part = parts[index >> CORNER_BITS];
  let tree = trees[part.tree];
  return shadeVertex(tree, partPose(part, tree), cornerAddress(part, index), partMorph(part));
}

@vertex
fn drawTrees(@builtin(vertex_index) index: u32) -> Shaded {
  return shadeCorner(index);
}

fn cornerPosition(part: Part, index: u32) -> vec3f {
  let shape = vertexShape(cornerAddress(part, index), partMorph(part));
  return placeOnTree(partPose(part, trees[part.tree]), shape.position, shape.leafness).position;
}

@vertex
fn drawDepth(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return project(view, cornerPosition(parts[index >> CORNER_BITS], index));
}

struct Picked {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat) tree: u32,
  @location(1) @interpolate(flat) root: vec3f,
}

@vertex
fn drawIds(@builtin(vertex_index) index: u32) -> Picked {
  let part = parts[index >> CORNER_BITS];
  let root = partPose(part, trees[part.tree]).stance.root;
  return Picked(project(view, cornerPosition(part, index)), part.tree, root);
}

// 0 stands for no tree.
@fragment
fn writeId(in: Picked) -> @location(0) vec4u {
  return vec4u(in.tree + 1u, bitcast<vec3u>(in.root));
}
