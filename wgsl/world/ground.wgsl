#include "../lib/output.wgsl"
#include "../lib/rings.wgsl"
#include "ground-detail.wgsl"
#include "water.wgsl"

// The grid is fine enough that no facet sags below the curve by more than GROUND_SAG
// (forest/bounds.wgsl).
const COLUMNS = 128u;
const ROWS = 96u;
// Hills take a finer grid, whose rings grow by a constant ratio.
const HILL_COLUMNS = 224u;
const HILL_ROWS = 160u;
// The grid is drawn as instances of this many columns, so that those behind the camera can be left out.
const SECTOR_COLUMNS = 8u;
const HILL_EXTENT = 30000.0;
// How far the ground goes in directions that do not curve.
const FLAT_EXTENT = 100000.0;

// False for ground of one colour.
override PATTERNED: bool;

var<storage> ringProfile: RingProfile;

// The distance from the camera at `share` of the way to where the ground ends or drops out of sight.
fn distanceOut(bend: Bend, share: f32) -> f32 {
  if bend.curvature == 0.0 { return FLAT_EXTENT * share * share * share; }
  var arc = EDGE_ANGLE / abs(bend.curvature);
  if bend.curvature > 0.0 { arc = min(arc, 1.1 * horizonArc(bend, world.eye.y + 0.002 / bend.curvature)); }
  // The first step crosses the flat part.
  return select(0.0, bend.flatDistance + arc * share * share, share > 0.0);
}

// Rings around the camera, or strips across the one direction that curves.
fn gridPoint(bend: Bend, column: u32, row: u32) -> vec2f {
  if all(bend.axis == vec2f()) {
    let turn = f32(column % COLUMNS) / f32(COLUMNS);
    return distanceOut(bend, f32(row) / f32(ROWS)) * vec2f(sinTurns(turn), sinTurns(turn + 0.25));
  }
  let share = vec2f(f32(column) / f32(COLUMNS / 2u), f32(row) / f32(ROWS / 2u)) - 1.0;
  let across = FLAT_EXTENT * share.y * share.y * share.y;
  return bend.axis * sign(share.x) * distanceOut(bend, abs(share.x)) + vec2f(-bend.axis.y, bend.axis.x) * across;
}

// Rings around the camera under any bend, since hills need as many facets across the curve as along it.
fn hillPoint(bend: Bend, column: u32, row: u32) -> vec2f {
  var extent = HILL_EXTENT;
  let edge = bend.flatDistance + EDGE_ANGLE / max(abs(bend.curvature), 1e-9);
  if all(bend.axis == vec2f()) {
    extent = min(extent, edge);
    let sag = 0.002 / bend.curvature;
    if bend.curvature > 0.0 { extent = min(extent, bend.flatDistance + arcToHorizon(bend, world.eye.y, sag) + arcToHorizon(bend, terrain.base + terrain.relief, sag)); }
  }
  let inner = 6.0 + 2.0 * world.eye.y;
  let turn = f32(column % HILL_COLUMNS) / f32(HILL_COLUMNS);
  let point = inner * (pow(1.0 + extent / inner, f32(row) / f32(HILL_ROWS)) - 1.0) * vec2f(sinTurns(turn), sinTurns(turn + 0.25));
  let along = dot(point, bend.axis);
  return point + bend.axis * (clamp(along, -edge, edge) - along);
}

struct GroundPoint {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(perspective, centroid) flatPoint: vec2f,
  @location(1) @interpolate(perspective, centroid) position: vec3f,
  // In the flat world.
  @location(2) @interpolate(perspective, centroid) toSun: vec3f,
}

@vertex
fn drawGround(@builtin(vertex_index) index: u32, @builtin(instance_index) sector: u32) -> GroundPoint {
  let bend = currentBend();
  let column = sector * SECTOR_COLUMNS + index % (SECTOR_COLUMNS + 1u);
  let row = index / (SECTOR_COLUMNS + 1u);
  var point = gridPoint(bend, column, row);
  var height = 0.0;
  if HILLS {
    point = hillPoint(bend, column, row);
    height = surfaceHeight(landAt(point));
  }
  let bent = bendPoint(bend, vec3f(point.x, height, point.y));
  return GroundPoint(project(view, bent.position), point, bent.position, unbendDirection(bent, world.light.toSun));
}

// Grass and a trail, from noise alone.
fn plainAlbedo(point: vec2f, land: Land, broad: vec4f, patches: vec4f, grain: vec4f, grit: vec4f) -> vec3f {
  let pebbles = smoothstep(0.68, 0.74, grit.a + 0.5 * (patches.g - 0.5));
  let earth = ground.pathColour * (0.6 + 0.7 * patches.a + 0.3 * pebbles);
  let bare = max(trailCover(point, mix(patches, grain, 0.3)), shoreCover(land, patches));
  return mix(grassColour(broad, patches), earth, bare) * (1.0 + ground.variation * (0.4 * grain.r + 0.7 * grit.r - 0.55));
}

fn sunOnGround(in: GroundPoint, land: Land) -> f32 {
  let coordinates = shadowCoordinates(in.position);
  let cover = shadowCover(coordinates);
  var beyondMap = SUN_ON_FLOOR;
  var share = underClouds(in.flatPoint);
  if FAR_SHADOWS {
    if cover < 1.0 { beyondMap = sunThroughCanopy(in.flatPoint, 0.0, land.slope, in.toSun, 0.0); }
    share *= sunPastHills(in.flatPoint, 0.0);
  }
  return share * mix(beyondMap, sunVisibility(coordinates), cover);
}

fn groundLight(in: GroundPoint) -> vec3f {
  var land: Land;
  if HILLS { land = landAt(in.flatPoint); }
  var albedo = ground.colour;
  var normal = normalOfSlope(land.slope);
  var facingSun = saturate(dot(normal, in.toSun));
  var cover = 0.0;
  var skyOnBumps = 1.0;
  if PATTERNED {
    let place = in.flatPoint + ground.patternOffset;
    let broad = textureSample(noise, noiseSampler, place / BROAD_PATTERN);
    var patches = textureSample(noise, noiseSampler, place / PATCH_PATTERN);
    var grain = textureSample(noise, noiseSampler, place / GRAIN_PATTERN);
    if DETAILED {
      // Many repeats side by side would show as a grid, so each pattern gives way to the next larger.
      let far = smoothstep(vec2f(8.0), vec2f(24.0), distance(in.position, world.eye) / vec2f(GRAIN_PATTERN, PATCH_PATTERN));
      patches = mix(patches, broad.gbar, far.y);
      grain = mix(grain, 0.35 + 0.3 * patches.gbar, far.x);
    }
    var lumps = grain.g;
    cover = treeCover(in.flatPoint);
    if DETAILED {
      let surface = detailedGround(in.flatPoint, land, cover, broad, patches, grain);
      albedo = surface.albedo;
      normal = normalOfSlope(land.slope + surface.slope);
      facingSun = saturate(dot(normal, in.toSun)) * saturate(12.0 * facingSun + 0.6);
      lumps *= 0.5;
      // The sky is brighter on the sun's side, which gives shaded ground its relief.
      skyOnBumps = max(1.0 - 0.8 * dot(surface.slope, in.toSun.xz), 0.4);
    } else {
      // Warped, so that its repeats do not line up.
      let grit = textureSample(noise, noiseSampler, place.yx / GRIT_PATTERN + 0.8 * patches.rg);
      albedo = plainAlbedo(in.flatPoint, land, broad, patches, grain, grit);
      lumps = mix(lumps, grit.g, 0.6);
    }
    // Rough ground catches a low sun on the sides of its lumps.
    facingSun += ground.variation * saturate(12.0 * dot(normalOfSlope(land.slope), in.toSun)) * (1.0 - facingSun) * 0.5 * lumps;
  }
  if SHADOWS { facingSun *= sunOnGround(in, land); }
  let ray = in.position - world.eye;
  if HILLS && waterDepth(land) > 0.0 {
    let up = bendDirection(bendPoint(currentBend(), vec3f(in.flatPoint.x, 0.0, in.flatPoint.y)), vec3f(0.0, 1.0, 0.0));
    let submerged = mix(ground.waterColour, 0.6 * albedo, exp(-waterDepth(land) / (0.004 * terrain.relief)));
    albedo = mix(albedo, submerged * (1.0 - waterReflectance(-dot(up, normalize(ray)))), waterCover(land));
  }
  let light = (ambientLight(normal.y) * skyOnBumps + lampLight(in.position, normal)) * skyShareOf(in.flatPoint, cover)
    + world.light.sun * facingSun + ringProfile.colour * (ground.ringSpill * cover);
  return throughHaze(albedo * light, vec3f(), normalize(ray), length(ray)).shaded;
}

@fragment
fn shadeGround(in: GroundPoint) -> @location(0) vec4f {
  return forTarget(throughFog(groundLight(in), depthOf(in.position)));
}

@fragment
fn writeNoTree() -> @location(0) vec4u {
  return vec4u();
}

// For the Hi-Z.
@fragment
fn writeDistance(in: GroundPoint) -> @location(0) f32 {
  return depthOf(in.position);
}
