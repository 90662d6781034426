// The listed parts' triangles on screen, placed by the same functions as in the draw.
#include "part.wgsl"
#include "raster.wgsl"
#include "tiles.wgsl"

// In pixels. Farther off screen, the edge functions round by more than the margin allows for.
const GUARD_BAND = 16384.0;

var<storage> parts: array<Part>;

struct Projected {
  corners: Corners,
  // Empty, or wholly outside the frustum.
  absent: bool,
  // The hardware will clip it, so it is neither tested nor used to hide others.
  clipped: bool,
}

// `triangle` counts through the triangles of all parts.
fn projectTriangle(triangle: u32) -> Projected {
  let part = parts[triangle / MESHLET_TRIANGLES];
  let indices = meshletCorners(part.meshlet, triangle % MESHLET_TRIANGLES);
  var result = Projected(Corners(), indices.x == indices.y, false);
  if result.absent { return result; }

  let pose = partPose(part, trees[part.tree]);
  var inside = vec4f(-1.0);
  for (var i = 0u; i < 3u; i++) {
    let shape = vertexShape(vertexAddress(part.meshlet, indices[i]), partMorph(part));
    let clip = project(view, placeOnTree(pose, shape.position, shape.leafness).position);
    inside = max(inside, clip.w + vec4f(clip.xy, -clip.xy));
    result.corners[i] = toScreen(view, clip);
    result.clipped |= clip.z >= clip.w || clip.z <= 0.0 || any(abs(result.corners[i].xy) > vec2f(GUARD_BAND));
  }
  result.absent = any(inside < vec4f());
  return result;
}

fn tilesHideTriangle(scan: Scan, area: Footprint) -> bool {
  // 4 samples shift rows by 2 bits, and 1 by none.
  let toPixels = vec2u(0u, view.samples >> 1u);
  return tilesHide(vec2u(area.low) >> toPixels, vec2u(area.high) >> toPixels, scan.nearest);
}

fn triangleBit(triangle: u32) -> u32 {
  return 1u << (triangle % MESHLET_TRIANGLES);
}
