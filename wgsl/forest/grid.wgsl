// The forest's trees are stored cell by cell, in an order in which any first few are spread evenly.
#include "tree.wgsl"

struct Cell {
  firstTree: u32,
  count: u32,
  // The sum of its trees' areas, as seen from the side.
  area: f32,
}

var<storage> cells: array<Cell>;

struct CellInWorld {
  cell: Cell,
  tile: vec2i,
  centre: vec2f,
}

// Coordinates outside the forest's own square name a cell of one of its copies.
fn cellAt(coordinates: vec2i) -> CellInWorld {
  let tile = vec2i(floor((vec2f(coordinates) + 0.5) / f32(forest.cellsPerSide)));
  let inside = coordinates - tile * forest.cellsPerSide;
  var cell = cells[inside.y * forest.cellsPerSide + inside.x];
  if forest.repeats == 0u && any(tile != vec2i()) { cell.count = 0u; }
  return CellInWorld(cell, tile, fromCamera((vec2f(inside) + 0.5) * forest.cellSize, tile));
}

fn cameraCell() -> vec2i {
  return vec2i(floor(forest.cameraMetres / forest.cellSize));
}
