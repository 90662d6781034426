#include "../lib/contact.wgsl"
#include "grid.wgsl"

const SHADE_TEXELS = 12;

var<storage, read_write> contactShade: array<atomic<u32>>;

fn shadeAround(tree: Tree, tile: vec2i, row: i32) {
  let centre = contactTexel(treeRoot(tree, tile).xz, forest.cameraFraction);
  for (var column = -SHADE_TEXELS; column <= SHADE_TEXELS; column++) {
    let texel = vec2i(round(centre)) + vec2i(column, row);
    if any(vec2u(texel) >= vec2u(CONTACT_SIZE)) { continue; }
    let reach = distance(vec2f(texel), centre) / (f32(SHADE_TEXELS) * min(treeScale(tree), 1.0));
    let crown = saturate(1.0 - reach * reach);
    let shade = crown * crown * (0.5 + 2.0 / (1.0 + 40.0 * reach * reach));
    atomicAdd(&contactShade[u32(texel.y) * CONTACT_SIZE + u32(texel.x)], u32(shade * CONTACT_UNIT));
  }
}

// Workgroups tile a square of cells around the camera in x and y, and share a cell's trees in z.
@compute @workgroup_size(32)
fn addContactShade(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let row = i32(lane) - SHADE_TEXELS;
  if row > SHADE_TEXELS { return; }
  let site = cellAt(cameraCell() + vec2i(group.xy) - vec2i(groups.xy / 2u));
  for (var i = group.z; i < site.cell.count; i += groups.z) {
    shadeAround(trees[site.cell.firstTree + i], site.tile, row);
  }
}
