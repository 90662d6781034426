// What the visibility kernels of one view count and hand on to each other. Cleared every frame.
#include "../lib/view.wgsl"

const WORKGROUP = 64u;
const MAX_SLICES = 2u;
const DETAIL_STEPS = 16u;

const CULL_OFF = 0u;
const CULL_FRUSTUM = 1u;
const CULL_OCCLUSION = 2u;

struct Culling {
  mode: u32,
  partCapacity: u32,
  // DETAIL_STEPS. Loops to a constant get unrolled, which doubles the time that the driver compiles for.
  detailSteps: u32,
  // A tree gets this many triangles, times its area, over its distance squared.
  detail: f32,
  // Added to every distance, for a view that does not need the finest levels.
  distanceBias: f32,
  // In pixels: how far the hardware may move a corner, and how far from a sample it may take its depth.
  snapMargin: f32,
  depthSpread: f32,
  // How far a host's depth buffer may stray from this view's depth: a constant, and a share of the depth.
  depthSlack: vec2f,
  // Whether the ground is drawn, and hides what lies past the horizon.
  hasHorizon: u32,
  // Whether the draw is sorted by patches of the screen, not by depth.
  byPatch: u32,
}

// The forest is worked through in slices, near to far, so that each can hide the next.
struct Slice {
  index: u32,
  start: f32,
  end: f32,
}

struct Tally {
  // The arguments of the one draw.
  indexCount: u32,
  instanceCount: u32,
  firstIndex: u32,
  baseVertex: u32,
  firstInstance: u32,

  trees: atomic<u32>,
  // The most parts that the view can need at each step down from the wanted detail.
  demand: array<atomic<u32>, DETAIL_STEPS>,
  batches: array<atomic<u32>, MAX_SLICES>,
  parts: array<atomic<u32>, MAX_SLICES>,
  largeTiles: array<atomic<u32>, MAX_SLICES>,
}

var<uniform> view: View;
var<uniform> culling: Culling;
var<uniform> slice: Slice;
var<storage, read_write> tally: Tally;
// For each part: a bit for each triangle that may be seen, and at last, above them, its bucket in the draw's order.
var<storage, read_write> verdicts: array<atomic<u32>>;

// The columns and rows of the occluder buffer; see raster.wgsl.
fn sampleGrid() -> vec2u {
  return vec2u(view.size.x, view.size.y * view.samples);
}

fn partsBefore(sliceIndex: u32) -> u32 {
  var total = 0u;
  for (var i = 0u; i < sliceIndex; i++) { total += atomicLoad(&tally.parts[i]); }
  return min(total, culling.partCapacity);
}

// Kernels run a fixed number of threads that stride through a list whose length only the GPU knows.
struct Thread {
  @builtin(global_invocation_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
}

fn stride(thread: Thread) -> u32 {
  return thread.groups.x * WORKGROUP;
}
