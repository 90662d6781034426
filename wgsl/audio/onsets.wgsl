// Onset strength: the rise of a log spectrum over the greatest of its neighbours a moment before,
// which vibrato does not excite (Böck and Widmer, "Maximum Filter Vibrato Suppression for Onset
// Detection", 2013).
#include "stretch.wgsl"

const ONSET_BANDS = 80u;

fn onsetBand(band: u32, row: u32) -> f32 {
  return features[featureIndex(stretch.onsetBandColumn + min(band, ONSET_BANDS - 1u), row)];
}

@compute @workgroup_size(ROW_WORKGROUP)
fn onsetStrength(@builtin(global_invocation_id) id: vec3u) {
  let row = id.x + LEAD_ROWS;
  if (row >= stretch.rowCount) {
    return;
  }
  var sum = 0.0;
  var before = vec3f(0, 0, onsetBand(0u, id.x));
  for (var band = 0u; band < ONSET_BANDS; band++) {
    before = vec3f(before.yz, onsetBand(band + 1u, id.x));
    let greatest = max(before.x, max(before.y, before.z));
    sum += max(0.0, log2((onsetBand(band, row) + 1e-7) / (greatest + 1e-7)));
  }
  features[featureIndex(ONSET_COLUMN, row)] = sum / f32(ONSET_BANDS);
}
