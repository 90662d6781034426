// The ground from close by: earth, fallen leaves, turf, rock and snow.
#include "soil.wgsl"

// From metres to the textures' coordinates, at two sizes and angles. Both repeat within PATTERN_PERIOD.
const FIRST_TILING = mat2x2f(0.5, 0.0, 0.0, 0.5);
const SECOND_TILING = mat2x2f(0.25, 0.3125, -0.3125, 0.25);
const ROCK_ALBEDO = vec3f(0.15, 0.145, 0.13);

var earthTexture: texture_2d<f32>;
var litterTexture: texture_2d<f32>;
var soilSampler: sampler;

// The soil textures' mean, used in the distance.
const PLAIN_SOIL = vec4f(1.0, 0.3, 0.0, 0.0);
// From this pixel footprint on, in metres, only PLAIN_SOIL is used.
const PLAIN_FOOTPRINT = 0.2;

// The metres that a pixel covers. Anisotropic filtering would double the ground's cost, so this is
// between the two axes: sharp underfoot, and a little soft where it is seen edge on.
fn footprintAt(point: vec2f) -> f32 {
  let axes = vec2f(length(dpdx(point)), length(dpdy(point)));
  return pow(max(axes.x, axes.y), 0.6) * pow(min(axes.x, axes.y), 0.4);
}

// Brightness about 1, a choice of colour, and a slope. Patches of the two tilings meet along the
// edges of their own stones or leaves, so neither a repeat nor a seam shows.
fn soilAt(picture: texture_2d<f32>, place: vec2f, footprint: f32, patches: f32) -> vec4f {
  let strength = ground.detail * saturate(2.0 - 2.0 * footprint / PLAIN_FOOTPRINT);
  if strength == 0.0 { return PLAIN_SOIL; }
  let mip = log2(0.5 * footprint * f32(textureDimensions(picture).x));
  var texel = textureSampleLevel(picture, soilSampler, FIRST_TILING * place, mip);
  var slope = 2.0 * texel.ba - 1.0;
  if patches + 0.25 * texel.r < 0.62 {
    texel = textureSampleLevel(picture, soilSampler, SECOND_TILING * place, mip - 0.3);
    slope = (2.0 * texel.ba - 1.0) * SECOND_TILING * 2.5;
  }
  return mix(PLAIN_SOIL, vec4f(2.0 * texel.r, texel.g, slope), strength);
}

struct GroundSurface {
  albedo: vec3f,
  // Of its small bumps.
  slope: vec2f,
}

fn mixSurfaces(under: GroundSurface, over: GroundSurface, share: f32) -> GroundSurface {
  return GroundSurface(mix(under.albedo, over.albedo, share), mix(under.slope, over.slope, share));
}

// Height blending: under partial `cover`, the highest texels show first. Brightness stands for
// height.
fn coveredBy(cover: f32, brightness: f32) -> f32 {
  return smoothstep(0.35, 0.65, cover + 2.2 * cover * (1.0 - cover) * (brightness - 1.0));
}

fn detailedGround(point: vec2f, land: Land, cover: f32, broad: vec4f, patches: vec4f, grain: vec4f) -> GroundSurface {
  let place = point + ground.patternOffset;
  let footprint = footprintAt(point);
  let trail = max(trailCover(point, mix(patches, grain, 0.3)), shoreCover(land, patches));
  // Feet have worn most leaves off the trail.
  let fallen = litterCover(point, cover, patches) * (1.0 - 0.75 * trail);
  var earth = PLAIN_SOIL;
  var litter = PLAIN_SOIL;
  if fallen < 1.0 { earth = soilAt(earthTexture, place, footprint, patches.a); }
  if fallen > 0.0 { litter = soilAt(litterTexture, place, footprint, patches.r); }

  var surface = GroundSurface(grassColour(broad, patches) * (0.45 + 0.4 * earth.x + 0.3 * grain.r), 0.5 * earth.zw + grain.gb - 0.5);
  let stone = ROCK_ALBEDO * earth.x * (0.3 + 1.4 * grain.a) * (0.5 + patches.r);
  let crag = ground.detail * smoothstep(0.65, 0.85, length(land.slope) + 0.9 * (broad.a - 0.5) + 0.5 * (patches.a - 0.5));
  surface = mixSurfaces(surface, GroundSurface(stone, 3.0 * (grain.gb + patches.gb - 1.0)), crag);

  let soil = mix(ground.pathColour, vec3f(luminance(ground.pathColour)), saturate(2.0 * earth.y)) * earth.x * (0.5 + 0.7 * patches.a + 0.3 * grain.r);
  surface = mixSurfaces(surface, GroundSurface(soil, earth.zw + 0.6 * (grain.gb - 0.5)), coveredBy(trail, earth.x));

  let leaves = ground.litterColour * litter.x * (0.4 + 0.6 * grain.b + 0.6 * patches.b) * mix(vec3f(0.8, 0.7, 0.7), vec3f(1.4, 1.6, 1.3), litter.y);
  surface = mixSurfaces(surface, GroundSurface(leaves, litter.zw), coveredBy(fallen, litter.x));

  if world.snow == 0.0 { return surface; }
  let depth = 1.7 * world.snow - 0.45 * cover - 0.5 * crag - 0.15 * trail + 0.7 * (patches.b + grain.b - 1.0);
  let snow = GroundSurface(SNOW_ALBEDO * (1.0 - 0.34 * trail), (0.15 + 0.35 * trail) * earth.zw + (0.3 + 0.6 * trail) * (grain.gb - 0.5) + 0.9 * (patches.gb - 0.5));
  return mixSurfaces(surface, snow, smoothstep(0.65, 0.85, depth) * saturate(8.0 * world.snow));
}
