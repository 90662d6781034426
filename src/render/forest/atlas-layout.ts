import { PIXELS_PER_TRIANGLE } from './capacity.ts';

/** Views at one elevation, in radians, evenly spaced around the model. */
export interface ViewRing {
  elevation: number;
  views: number;
}

/** Which views every model's impostor has, and how large they are. */
export interface AtlasLayout {
  rings: ViewRing[];
  views: number;
  /** A model's block of the atlas, in texels; and the atlas, in blocks. */
  block: [width: number, height: number];
  blocks: [columns: number, rows: number];
  /** For each view, the x, y, width and height of its tile, as shares of the block. */
  tiles: number[][];
  mips: number;
  /** A tree that wants fewer triangles than this is an impostor; the second holds for level views. */
  belowTriangles: number;
  belowTrianglesLevel: number;
  /** Impostors are baked from the finest LOD that has no more. */
  bakedTriangles: number;
}

// Coarser mips would smear a tree over its whole tile, where no texel passes the alpha test.
const LEAST_TILE_WIDTH = 6;

// A walker looks a little upward at the crowns that are near enough for it to matter.
const LEVEL_ELEVATION = -0.05;

/** Closest together just above level, from where most of a wide forest is seen. */
function ringsWith(levelViews: number): ViewRing[] {
  return [
    { elevation: -0.4, views: 8 },
    { elevation: LEVEL_ELEVATION, views: levelViews },
    { elevation: 0.2, views: 16 },
    { elevation: 0.42, views: 16 },
    { elevation: 0.7, views: 16 },
    { elevation: 1.05, views: 12 },
    { elevation: 1.42, views: 4 },
  ];
}

interface AtlasSize {
  rings: ViewRing[];
  /** Of an ordinary tile, in texels. */
  width: number;
}

// Holds thirteen models with 32 level views, in tiles of 64 × 96. With normals and mips, it is 80 MB.
const ATLAS_TEXELS = 12_000_000;
// Smaller tiles keep trees meshes for much longer, so the atlas grows to this before they shrink.
const CROWDED_ATLAS_TEXELS = 16_000_000;

// Best first. An impostor's error is mostly parallax, so more level views gain more than larger ones.
const SIZES: (AtlasSize & { mostTexels: number })[] = [
  { rings: ringsWith(64), width: 128, mostTexels: ATLAS_TEXELS },
  { rings: ringsWith(64), width: 96, mostTexels: ATLAS_TEXELS },
  { rings: ringsWith(32), width: 96, mostTexels: ATLAS_TEXELS },
  { rings: ringsWith(32), width: 80, mostTexels: ATLAS_TEXELS },
  { rings: ringsWith(32), width: 64, mostTexels: ATLAS_TEXELS },
  { rings: ringsWith(16), width: 64, mostTexels: CROWDED_ATLAS_TEXELS },
  { rings: ringsWith(16), width: 48, mostTexels: CROWDED_ATLAS_TEXELS },
];
const SMALLEST: AtlasSize = { rings: ringsWith(16), width: 32 };
// A software adapter would take ten seconds to bake the above.
const SOFTWARE_RINGS: ViewRing[] = [
  { elevation: 0, views: 8 },
  { elevation: 0.45, views: 8 },
  { elevation: 0.95, views: 6 },
  { elevation: 1.42, views: 2 },
];
const TILE_ASPECT = 1.5;
// Level views have tiles this many times as wide and high, eight to a row where the others have twelve.
const LEVEL_SCALE = 1.5;
const TILES_PER_ROW = 12;
// Up to this magnification, by area, an impostor is truer to its model than the LOD that would be drawn.
const PIXELS_PER_TEXEL = 2.2;
// An impostor's largest size on screen. Above it the parallax error shows, at any atlas resolution.
const MOST_PIXELS = 70_000;

/** The nearly square grid for `count` things that leaves the fewest places empty. */
function gridOf(count: number): [columns: number, rows: number] {
  const least = Math.ceil(Math.sqrt(count));
  const grids = [least, least + 1].map((columns): [number, number] => [
    Math.min(columns, count),
    Math.ceil(count / columns),
  ]);
  return grids.reduce((best, grid) => (grid[0] * grid[1] < best[0] * best[1] ? grid : best));
}

/** Each view's tile and the block's height, in units of the ordinary tile: the level views' rows, and then the others'. */
function packTiles(rings: ViewRing[]): { tiles: number[][]; rows: number } {
  const scales = rings.flatMap(({ elevation, views }) =>
    Array<number>(views).fill(Math.abs(elevation) < 0.1 ? LEVEL_SCALE : 1),
  );
  const tiles: number[][] = [];
  let rows = 0;
  for (const scale of [LEVEL_SCALE, 1]) {
    const views = [...scales.keys()].filter((view) => scales[view] === scale);
    const perRow = TILES_PER_ROW / scale;
    views.forEach((view, i) => {
      tiles[view] = [(i % perRow) * scale, rows + Math.floor(i / perRow) * scale, scale, scale];
    });
    rows += Math.ceil(views.length / perRow) * scale;
  }
  return { tiles, rows };
}

function sizeFor(models: number): AtlasSize {
  const texelsOf = ({ rings, width }: AtlasSize): number =>
    models * TILES_PER_ROW * packTiles(rings).rows * TILE_ASPECT * width ** 2;
  return SIZES.find((size) => texelsOf(size) <= size.mostTexels) ?? SMALLEST;
}

export function atlasLayout({ adapterInfo }: GPUDevice, models: number): AtlasLayout {
  const isSoftware = adapterInfo.isFallbackAdapter;
  const { rings, width } = isSoftware ? { ...SMALLEST, rings: SOFTWARE_RINGS } : sizeFor(models);
  const { tiles, rows } = packTiles(rings);
  const texels = TILE_ASPECT * width ** 2;
  const limitFor = (texels: number): number =>
    Math.min(PIXELS_PER_TEXEL * texels, MOST_PIXELS) / PIXELS_PER_TRIANGLE;
  return {
    rings,
    views: tiles.length,
    block: [TILES_PER_ROW * width, rows * TILE_ASPECT * width],
    blocks: gridOf(models),
    tiles: tiles.map((tile) => tile.map((value, i) => value / (i % 2 ? rows : TILES_PER_ROW))),
    mips: Math.floor(Math.log2(width / LEAST_TILE_WIDTH)) + 1,
    belowTriangles: limitFor(texels),
    belowTrianglesLevel: limitFor(LEVEL_SCALE ** 2 * texels),
    bakedTriangles: (isSoftware ? 0.75 : 6) * texels,
  };
}
