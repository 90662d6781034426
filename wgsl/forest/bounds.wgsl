// Bounds that cover bend and sway, and the tests that cells and trees share.
#include "../lib/world.wgsl"
#include "tiles.wgsl"

// Trunks go on below their roots by up to this share of their height.
const BURIED = 0.06;
// The ground's mesh lies under the true curve by less than this share of its radius.
const GROUND_SAG = 0.0005;

// An upright cylinder in the flat world, whose contents the wind can move by up to `sway`.
struct Column {
  foot: vec3f,
  radius: f32,
  height: f32,
  sway: f32,
}

struct Box {
  centre: vec3f,
  halfSize: vec3f,
}

fn bentBox(column: Column) -> Box {
  let bend = currentBend();
  let bottom = bendPoint(bend, column.foot - vec3f(0.0, BURIED * column.height, 0.0)).position;
  let top = bendPoint(bend, column.foot + vec3f(0.0, column.height, 0.0)).position;
  // The bend keeps the axis straight. It stretches each level disc by at most (R + y) / R, and
  // tilts no part of it by more than the angle at its far rim.
  let reach = column.radius * (1.0 + abs(bend.curvature) * (abs(column.foot.y) + column.height));
  let tilt = min(abs(bend.curvature) * (arcLength(bend, column.foot.xz) + column.radius), 1.0);
  return Box(0.5 * (bottom + top), 0.5 * abs(top - bottom) + vec3f(reach, reach * tilt, reach) + column.sway);
}

fn isBelowHorizon(column: Column) -> bool {
  let bend = currentBend();
  if bend.curvature <= 0.0 || culling.hasHorizon == 0u { return false; }
  let sag = GROUND_SAG / bend.curvature;
  let top = max(column.foot.y + column.height + column.sway, 0.0);
  let nearest = arcLength(bend, column.foot.xz) - column.radius - column.sway;
  return nearest > horizonArc(bend, world.eye.y + sag) + horizonArc(bend, top + sag);
}

fn isBoxHidden(box: Box) -> bool {
  var low = vec3f(1e9);
  var high = vec3f(-1e9);
  // For each side of the frustum, how far inside it the innermost corner is.
  var inside = vec4f(-1e9);
  var depthInside = vec2f(-1e9);
  var crossesNear = false;
  for (var corner = 0u; corner < 8u; corner++) {
    let side = vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
    let clip = project(view, box.centre + side * box.halfSize);
    inside = max(inside, clip.w + vec4f(clip.xy, -clip.xy));
    depthInside = max(depthInside, vec2f(clip.z, clip.w - clip.z));
    crossesNear |= clip.z > clip.w;
    let screen = toScreen(view, vec4f(clip.xyz, max(clip.w, 1e-6)));
    low = min(low, screen);
    high = max(high, screen);
  }
  if any(inside < vec4f()) || any(depthInside < vec2f()) { return true; }
  if crossesNear || culling.mode != CULL_OCCLUSION || slice.index == 0u { return false; }
  let last = vec2f(view.size - 1u);
  return tilesHide(vec2u(clamp(low.xy, vec2f(), last)), vec2u(clamp(high.xy, vec2f(), last)), high.z);
}

fn isHidden(column: Column, box: Box) -> bool {
  return culling.mode != CULL_OFF && (isBelowHorizon(column) || isBoxHidden(box));
}
