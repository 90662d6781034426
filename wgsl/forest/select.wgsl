// From cells to trees to parts: what may be seen, and at which level.
#include "part.wgsl"
#include "window.wgsl"

const BATCH_TREES = 8u;
const MOST_SHARERS = 32u;

// A few consecutive trees of a visible cell.
struct Batch {
  firstTree: u32,
  tile: u32,
  // How many of the cell's trees are kept, counting from this batch's first.
  kept: f32,
  widening: f32,
}

var<storage, read_write> batches: array<Batch>;
var<storage, read_write> parts: array<Part>;

@compute @workgroup_size(WORKGROUP)
fn selectCells(thread: Thread) {
  for (var i = thread.id.x; i < windowLength(); i += stride(thread)) {
    let site = windowCell(i);
    let gap = length(max(abs(site.centre) - 0.5 * forest.cellSize, vec2f()));
    if gap < slice.start || gap >= slice.end || !hasTreesInWorld(site) { continue; }

    let kept = cellTreesKept(site.cell, fittingDetail(), mergingDistance(site));
    let widening = cellWidening(site, kept);
    let column = cellColumn(site, widening);
    if isHidden(column, bentBox(column)) { continue; }

    let count = u32(ceil(kept / f32(BATCH_TREES)));
    let first = atomicAdd(&tally.batches[slice.index], count);
    for (var batch = 0u; batch < count && first + batch < arrayLength(&batches); batch++) {
      let skipped = batch * BATCH_TREES;
      batches[first + batch] = Batch(site.cell.firstTree + skipped, packTile(site.tile), kept - f32(skipped), widening);
    }
  }
}

// `sharers` threads work on one tree; each lists its own share of the parts.
fn selectTree(index: u32, tile: vec2i, widening: f32, sharer: u32, sharers: u32) {
  let tree = trees[index];
  let root = treeRoot(tree, tile);
  let bend = currentBend();
  if length(root.xz) > forest.range || isPastEdge(bend, arcLength(bend, root.xz)) { return; }

  let model = &models[treeModel(tree)];
  let scale = treeScale(tree);
  let height = model.height * scale;
  let lean = gustLean(world.sway, root.xz) + waveLean(index, tree);
  let column = Column(root, model.radius * scale * widening, height, swayReach(currentSway(), lean, height));
  if isHidden(column, bentBox(column)) { return; }

  let distance = distanceTo(root);
  let exactLevel = exactLevelOf(tree, fittingDetail(), distance);
  let level = drawnLevel(tree, exactLevel);
  let morph = saturate(1.0 + (f32(level) - exactLevel - 1.0) / MORPH_SHARE);

  let skipped = model.meshletCounts[level] * sharer / sharers;
  let count = model.meshletCounts[level] * (sharer + 1u) / sharers - skipped;
  let meshletStride = model.meshletStrides[level];
  let first = partsBefore(slice.index) + atomicAdd(&tally.parts[slice.index], count);
  let end = min(first + count, culling.partCapacity);
  var part = makePart(index, model.firstMeshlets[level] + skipped * meshletStride, tile, morph, lean, widening);
  for (var i = first; i < end; i++) {
    parts[i] = part;
    atomicStore(&verdicts[i], 0u);
    part.meshlet += meshletStride;
  }
  if sharer == 0u { atomicAdd(&tally.trees, 1u); }
}

@compute @workgroup_size(WORKGROUP)
fn selectTrees(thread: Thread) {
  let count = min(atomicLoad(&tally.batches[slice.index]), arrayLength(&batches)) * BATCH_TREES;
  // A near tree has thousands of parts to write, and near trees are few: spare threads join in.
  let sharers = 1u << firstLeadingBit(clamp(stride(thread) / max(count, 1u), 1u, MOST_SHARERS));
  for (var i = thread.id.x / sharers; i < count; i += stride(thread) / sharers) {
    let batch = batches[i / BATCH_TREES];
    let lane = i % BATCH_TREES;
    // The last tree kept narrows to nothing as its cell recedes.
    let presence = saturate(batch.kept - f32(lane));
    if presence == 0.0 { continue; }
    selectTree(batch.firstTree + lane, unpackTile(batch.tile), batch.widening * presence, thread.id.x % sharers, sharers);
  }
}
