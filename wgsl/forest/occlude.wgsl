// Rasterises the depth of a slice's triangles, and marks those that earlier slices do not hide.
#include "triangles.wgsl"

// One thread fills a triangle of up to this many samples, or twice as many when they lie closer.
// Larger ones go to workgroups, tile by tile.
const SMALL_SAMPLES = 260;
const LARGE_TILE_SIDE = 64;

struct LargeTile {
  corners: Corners,
  area: Footprint,
}

// The depth of the nearest occluder at each sample, as bits: positive floats sort like integers.
var<storage, read_write> occluders: array<atomic<i32>>;
// When it is full, large triangles are still drawn; they just hide nothing.
var<storage, read_write> largeTiles: array<LargeTile>;

// Fills every `lanes`-th sample each way, from `lane`. It never reads, so it never waits for memory.
fn fill(scan: Scan, area: Footprint, lane: vec2i, lanes: i32) {
  for (var row = area.low.y + lane.y; row <= area.high.y; row += lanes) {
    let span = spanOf(scan, area, row);
    for (var sample = span.first + lane.x; sample <= span.last; sample += lanes) {
      atomicMax(&occluders[sample], bitcast<i32>(depthAlong(scan, span, sample)));
    }
  }
}

fn queueLarge(corners: Corners, area: Footprint) {
  let across = vec2u((area.high - area.low) / LARGE_TILE_SIDE + 1);
  let count = across.x * across.y;
  let first = atomicAdd(&tally.largeTiles[slice.index], count);
  for (var i = 0u; i < count && first + i < arrayLength(&largeTiles); i++) {
    let low = area.low + vec2i(vec2u(i % across.x, i / across.x)) * LARGE_TILE_SIDE;
    largeTiles[first + i] = LargeTile(corners, Footprint(low, min(low + LARGE_TILE_SIDE - 1, area.high)));
  }
}

// Whether the triangle may still show.
fn occludeWith(projected: Projected) -> bool {
  if projected.absent || projected.clipped { return !projected.absent; }
  let area = footprint(projected.corners);
  if sampleCount(area) == 0 { return false; }
  let scan = scanOf(projected.corners, area, SURELY);
  if slice.index > 0u && tilesHideTriangle(scan, area) { return false; }
  let isLarge = sampleCount(area) > SMALL_SAMPLES * i32(min(view.samples, 2u));
  if isLarge { queueLarge(projected.corners, area); } else { fill(scan, area, vec2i(), 1); }
  return true;
}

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
    fill(scanOf(tile.corners, tile.area, SURELY), tile.area, vec2i(lane.xy), 8);
  }
}
