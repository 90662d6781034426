// Finds the triangles that own a sample, so that the draw is given little else.
#include "part.wgsl"
#include "raster.wgsl"
#include "tiles.wgsl"

// One thread walks a triangle of up to this many samples. Larger ones go to workgroups, tile by tile.
const SMALL_SAMPLES = 256;
const LARGE_TILE_PIXELS = 64;
// In pixels. Farther off screen, the edge functions round by more than the margin allows for.
const GUARD_BAND = 16384.0;

struct LargeTile {
  corners: Corners,
  area: Footprint,
}

var<storage> parts: array<Part>;
// When it is full, large triangles are still drawn; they just hide nothing.
var<storage, read_write> largeTiles: array<LargeTile>;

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

fn queueLarge(corners: Corners, area: Footprint) {
  let across = vec2u((area.high - area.low) / LARGE_TILE_PIXELS + 1);
  let count = across.x * across.y;
  let first = atomicAdd(&tally.largeTiles[slice.index], count);
  for (var i = 0u; i < count && first + i < arrayLength(&largeTiles); i++) {
    let low = area.low + vec2i(vec2u(i % across.x, i / across.x)) * LARGE_TILE_PIXELS;
    largeTiles[first + i] = LargeTile(corners, Footprint(low, min(low + LARGE_TILE_PIXELS - 1, area.high)));
  }
}

fn isLarge(area: Footprint) -> bool {
  let size = area.high - area.low + 1;
  return size.x * size.y * i32(view.samples) > SMALL_SAMPLES;
}

fn tilesHideTriangle(corners: Corners, area: Footprint) -> bool {
  return tilesHide(vec2u(area.low), vec2u(area.high), nearestDepth(corners));
}

fn rasteriseSmall(corners: Corners, area: Footprint, occlude: bool) -> bool {
  let triangle = planes(corners);
  var mayShow = false;
  // One loop, not two, so that threads with differently shaped triangles stay in step.
  for (var pixel = area.low; pixel.y <= area.high.y && (occlude || !mayShow);) {
    mayShow |= rasterisePixel(triangle, vec2u(pixel), occlude);
    pixel = select(pixel + vec2i(1, 0), vec2i(area.low.x, pixel.y + 1), pixel.x == area.high.x);
  }
  return mayShow;
}

fn occludeWith(triangle: Projected) -> bool {
  if triangle.absent || triangle.clipped { return !triangle.absent; }
  let area = footprint(triangle.corners);
  if any(area.high < area.low) { return false; }
  if slice.index > 0u && tilesHideTriangle(triangle.corners, area) { return false; }
  if !isLarge(area) { return rasteriseSmall(triangle.corners, area, true); }
  queueLarge(triangle.corners, area);
  return true;
}

fn triangleBit(triangle: u32) -> u32 {
  return 1u << (triangle % MESHLET_TRIANGLES);
}

// Rasterises a slice's triangles, and marks those that nothing has hidden so far.
@compute @workgroup_size(WORKGROUP)
fn occludeSmall(thread: Thread) {
  let end = partsBefore(slice.index + 1u) * MESHLET_TRIANGLES;
  for (var i = partsBefore(slice.index) * MESHLET_TRIANGLES + thread.id.x; i < end; i += stride(thread)) {
    if occludeWith(projectTriangle(i)) { atomicOr(&verdicts[i / MESHLET_TRIANGLES], triangleBit(i)); }
  }
}

@compute @workgroup_size(8, 8)
fn occludeLarge(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_id) lane: vec3u,
) {
  let count = min(atomicLoad(&tally.largeTiles[slice.index]), arrayLength(&largeTiles));
  for (var i = group.x; i < count; i += groups.x) {
    let tile = largeTiles[i];
    let triangle = planes(tile.corners);
    for (var y = tile.area.low.y + i32(lane.y); y <= tile.area.high.y; y += 8) {
      for (var x = tile.area.low.x + i32(lane.x); x <= tile.area.high.x; x += 8) {
        rasterisePixel(triangle, vec2u(vec2i(x, y)), true);
      }
    }
  }
}

fn stillShows(triangle: Projected) -> bool {
  if triangle.clipped { return true; }
  let area = footprint(triangle.corners);
  if any(area.high < area.low) { return false; }
  if isLarge(area) { return !tilesHideTriangle(triangle.corners, area); }
  return rasteriseSmall(triangle.corners, area, false);
}

// With every occluder in place, tests the marked triangles again and counts those that are left.
@compute @workgroup_size(WORKGROUP)
fn confirm(thread: Thread) {
  let end = partsBefore(MAX_SLICES) * MESHLET_TRIANGLES;
  for (var i = thread.id.x; i < end; i += stride(thread)) {
    let verdict = &verdicts[i / MESHLET_TRIANGLES];
    let bits = atomicLoad(verdict);
    if extractBits(bits, i % MESHLET_TRIANGLES, 1u) == 0u { continue; }
    if stillShows(projectTriangle(i)) {
      atomicAdd(&tally.buckets[bits >> MESHLET_TRIANGLES], 1u);
    } else {
      atomicAnd(verdict, ~triangleBit(i));
    }
  }
}

// Stands in for all of the above when occlusion is off.
@compute @workgroup_size(WORKGROUP)
fn confirmAll(thread: Thread) {
  for (var i = thread.id.x; i < partsBefore(MAX_SLICES); i += stride(thread)) {
    var count = 0u;
    for (; count < MESHLET_TRIANGLES; count++) {
      let corners = meshletCorners(parts[i].meshlet, count);
      if corners.x == corners.y { break; }
    }
    let bucket = atomicOr(&verdicts[i], (1u << count) - 1u) >> MESHLET_TRIANGLES;
    atomicAdd(&tally.buckets[bucket], count);
  }
}
