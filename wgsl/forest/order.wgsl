// The draw's order is a counting sort of parts: by bin, then by bucket within the bin.
//
// Bins make the draw fast. Buckets go by which part it is, so that triangles which tie in depth are
// drawn in the same order every time, whichever thread listed them first.
#include "tally.wgsl"

const BIN_BUCKETS = 64u;

// The buffer `order` holds a count for each bin, and then one for each bucket.
fn binCount(words: u32) -> u32 {
  return words / (1u + BIN_BUCKETS);
}

fn firstBucket(bin: u32, bins: u32) -> u32 {
  return bins + bin * BIN_BUCKETS;
}
