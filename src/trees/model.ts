/** The triangles that the coarsest level may have. Each finer level may have twice as many. */
export const COARSEST_TRIANGLES = 8;

/** A model has at most this many levels, so at most 8 · 2¹³ = 65,536 triangles are drawn of it. */
export const MAX_LEVELS = 14;

/** What a level's vertices look like. Each array holds one entry a vertex. */
export interface Vertices {
  /** x, y, z in metres, with the root at the origin and +Y up. */
  positions: Float32Array<ArrayBuffer>;
  /** Unit shading normals. Both sides of a triangle are lit by the same normal. */
  normals: Float32Array<ArrayBuffer>;
  /** Linear red, green and blue albedo. */
  colours: Float32Array<ArrayBuffer>;
  /** How much light the rest of the tree lets through to here: 0 in the crown's core, 1 outside. */
  openness: Float32Array<ArrayBuffer>;
  /** 1 for a leaf, which flutters, takes the tree's tint and lets light through; 0 for bark. */
  leafness: Float32Array<ArrayBuffer>;
}

export interface Level {
  indices: Uint32Array<ArrayBuffer>;
  vertices: Vertices;
  /**
   * The same vertices, moved and coloured so that the level draws exactly what the next coarser
   * one does. Blending toward them as a tree recedes is what hides the switch.
   */
  morphed: Vertices;
}

/** One drawable tree: a variant of a species. */
export interface TreeModel {
  /** The highest point of any level, in metres. */
  height: number;
  /** The greatest horizontal distance of any level's vertex from the root, in metres. */
  radius: number;
  trunkRadius: number;
  /** Coarsest first; level `i` has at most `COARSEST_TRIANGLES · 2^i` triangles, the last all. */
  levels: Level[];
}

/** A species ready to plant. */
export interface GrownSpecies {
  /** Its weight among the forest's species. */
  share: number;
  variants: TreeModel[];
}
