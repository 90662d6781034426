// An impostor is a model's picture from the nearest of a fixed set of directions, on a card that
// follows the outline and the depth of that view. Cards are vertices in the model's own space, so
// they bend and sway as meshes do.
#include "../lib/math.wgsl"

const MAX_VIEW_RINGS = 8u;
// Each view has a card of 1 × 1, of 1 × 3 and of 2 × 4 quads.
const CARD_LODS = 3u;
const CARD_COLUMNS = vec3u(1u, 1u, 2u);
const CARD_ROWS = vec3u(1u, 3u, 4u);
const CARD_FIRST_QUADS = vec3u(0u, 1u, 4u);
const QUADS_PER_VIEW = 12u;
// Seen from beside its own direction, a card can show its tree this share of its height out of place.
const CARD_OVERHANG = 0.12;
// Two views are cross-faded within this share of their spacing from the border between them.
const VIEW_FADE = 0.05;

// Views at one elevation, evenly spaced around the model.
struct ViewRing {
  elevation: f32,
  firstView: u32,
  @size(8) views: u32,
}

struct Impostors {
  ringCount: u32,
  // A tree that wants fewer triangles than this is an impostor. The level views are the sharpest,
  // since they are all that a walker sees, so there it can be larger.
  belowTriangles: f32,
  belowTrianglesLevel: f32,
}

var<uniform> impostors: Impostors;
var<uniform> viewRings: array<ViewRing, MAX_VIEW_RINGS>;
// Albedo times coverage, and coverage.
var impostorColours: texture_2d<f32>;
var clampSampler: sampler;

// From the model's first card vertex.
fn cardVertexOffset(view: u32, cardLod: u32) -> u32 {
  return 4u * (view * QUADS_PER_VIEW + CARD_FIRST_QUADS[cardLod]);
}

// `elevation` is the sine of the viewer's. The level ring serves from about −0.2 to 0.075.
fn impostorLimit(elevation: f32) -> f32 {
  let isLevel = smoothstep(-0.2, -0.15, elevation) - smoothstep(0.04, 0.08, elevation);
  return mix(impostors.belowTriangles, impostors.belowTrianglesLevel, isLevel);
}

// The views to draw: the first has `share` of the pixels, and the second the rest.
struct ViewPair {
  first: u32,
  second: u32,
  share: f32,
}

fn viewInRing(ring: ViewRing, place: f32) -> u32 {
  return ring.firstView + u32(round(place) + f32(ring.views)) % ring.views;
}

// `toViewer` is in the model's space.
fn nearestViews(toViewer: vec3f) -> ViewPair {
  let elevation = asin(clamp(normalize(toViewer).y, -1.0, 1.0));
  var ringPlace = 0.0;
  for (var i = 1u; i < impostors.ringCount; i++) {
    let below = viewRings[i - 1u].elevation;
    ringPlace += saturate((elevation - below) / (viewRings[i].elevation - below));
  }
  let ring = viewRings[u32(round(ringPlace))];
  let turns = atan2(toViewer.x, toViewer.z + 1e-9) / TAU;
  let place = turns * f32(ring.views);
  let offsets = vec2f(place - round(place), ringPlace - round(ringPlace));

  let nearest = viewInRing(ring, place);
  var other = viewInRing(ring, round(place) + sign(offsets.x));
  if abs(offsets.y) > abs(offsets.x) {
    let next = viewRings[u32(round(ringPlace) + sign(offsets.y))];
    other = viewInRing(next, turns * f32(next.views));
  }
  let otherShare = 0.5 * saturate(1.0 - (0.5 - max(abs(offsets.x), abs(offsets.y))) / VIEW_FADE);
  // In order of number, so that each keeps its pixels when the other becomes the nearer.
  if other < nearest { return ViewPair(other, nearest, otherShare); }
  return ViewPair(nearest, other, 1.0 - otherShare);
}

fn nearerView(views: ViewPair) -> u32 {
  return select(views.second, views.first, views.share >= 0.5);
}
