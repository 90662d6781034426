// What a tree looks like. Vertex colours are lit at the vertices, and so are cut-outs without a
// normal map, which lie many layers deep. Other textured surfaces, and impostors, are lit per pixel.
//
// Each interpolated value adds a tenth to the cost of a triangle. So all kinds share few
// values, and the rest is read from the instance. Those that an override leaves unread cost nothing.
#include "../lib/light.wgsl"
#include "../lib/output.wgsl"
#include "../lib/rings.wgsl"
#include "../lib/shadow.wgsl"
#include "foliage.wgsl"
#include "instance.wgsl"
#include "material.wgsl"
#include "vertex.wgsl"

override RINGS: bool = false;
// Whether any model has a material.
override TEXTURED: bool;
// Whether `Instance.farShade` is filled in.
override FAR_SHADOWS: bool = false;
// False where it is known that there is none of these.
override MIST: bool = false;
override SNOW: bool = false;
// A host's viewport can be anything, so there a fragment's place on screen does not say where it is.
override HOSTED: bool = false;

// Trilinear filtering alone would leave impostors softer than the meshes beside them.
const IMPOSTOR_MIP_BIAS = -0.2;
// In metres. Rings that follow each tree's own height are filtered as if it were this.
const TYPICAL_HEIGHT = 12.0;
// In metres: the height at which a tree is clear of its neighbours' shade.
const TYPICAL_CANOPY = 18.0;
// In metres. Further away, one tap of the shadow map is enough on bark too.
const SOFT_SHADOW_RANGE = 20.0;

var<uniform> view: View;
var<storage> ringProfile: RingProfile;
// The mean normal in the model's space, and leafness.
var impostorNormals: texture_2d<f32>;

// Centroid, because a sliver's values run wild at a pixel centre that lies outside it.
struct Varyings {
  @builtin(position) clip: vec4f,
  // Lit at vertices: light, but for `sunlit`. Lit per pixel: albedo. Impostor: u, v and the share of sun.
  @location(0) @interpolate(perspective, centroid) value: vec3f,
  // A `Surface`.
  @location(1) @interpolate(flat) surface: u32,
  // Lit at vertices: the sunlight that the shadow map can block. Lit per pixel: x is the share of
  // sun that it can block, y the air's clarity and z the share of sky.
  @location(2) @interpolate(perspective, centroid) sunlit: vec3f,
  @location(3) @interpolate(perspective, centroid) ringHeight: f32,
  @location(4) @interpolate(perspective, centroid) ringLight: f32,
  // Textured only: u, v, the share of sun (or of snow, if lit at vertices) and the backlight; the normal and tangent in the model's space.
  @location(5) mapping: vec4f,
  @location(6) @interpolate(perspective, centroid) normal: vec3f,
  @location(7) @interpolate(flat) tangent: u32,
  @location(8) @interpolate(perspective, centroid) position: vec3f,
}

// What is the same all over a triangle, in one word.
struct Surface {
  instance: u32,
  // A mesh's material, or an impostor's `cardDither`.
  variant: u32,
  kind: u32,
  isFading: bool,
}

const LIT_AT_VERTICES = 0u;
const TEXTURED_BARK = 1u;
const TEXTURED_LEAF = 2u;
const CARD = 3u;

const INSTANCE_BITS = 21u;

fn packSurface(surface: Surface) -> u32 {
  let flags = surface.kind | (u32(surface.isFading) << 2u);
  return surface.instance | (surface.variant << INSTANCE_BITS) | (flags << (INSTANCE_BITS + 8u));
}

fn unpackSurface(bits: u32) -> Surface {
  let flags = bits >> (INSTANCE_BITS + 8u);
  return Surface(extractBits(bits, 0u, INSTANCE_BITS), extractBits(bits, INSTANCE_BITS, 8u), flags & 3u, flags > 3u);
}

fn isTextured(surface: Surface) -> bool {
  return TEXTURED && surface.kind != CARD && surface.variant != VERTEX_COLOURED;
}

fn kindOf(vertex: Vertex, packed: PackedVertex) -> u32 {
  if vertex.material == IMPOSTOR { return CARD; }
  if vertex.material == VERTEX_COLOURED || packed.extra.w != 0u { return LIT_AT_VERTICES; }
  return select(TEXTURED_BARK, TEXTURED_LEAF, vertex.leafness > 0.5);
}

fn tinted(instance: Instance, albedo: vec3f, leafness: f32, heightFraction: f32) -> vec3f {
  let tint = unpackHalves(instance.tintAndSheen);
  return mix(albedo, albedo * tint.rgb + tint.a * heightFraction * vec3f(0.75, 0.9, 0.6), leafness) * foliage.brightness;
}

// The shares of the sun that reach a point for certain, and if the shadow map lets them.
fn sunShares(root: vec3f, position: vec3f, heightFraction: f32) -> vec2f {
  if !SHADOWS { return vec2f(1.0, 0.0); }
  // Past the shadow map, neighbours shade a tree from the ground up.
  let cover = shadowCover(shadowCoordinates(position));
  return underClouds(root.xz) * vec2f((1.0 - cover) * smoothstep(0.15, 0.85, heightFraction), cover);
}

// The same two shares and that of the sky, with the shadows of hills and of far trees.
fn lightShares(instance: Instance, placed: PlacedVertex) -> vec3f {
  if !FAR_SHADOWS { return vec3f(sunShares(instance.root, placed.bent.position, placed.heightFraction), 1.0); }
  let shade = unpack4x8unorm(instance.farShade);
  let height = saturate(placed.heightFraction);
  let cover = shadowCover(shadowCoordinates(placed.bent.position));
  let pastNeighbours = saturate(shade.z + (1.0 - shade.z) * 2.0 * (height - 0.45));
  let mapped = cover * (1.0 - foliage.scatter * max(placed.vertex.leafness, 0.3));
  let sun = underClouds(instance.root.xz) * mix(shade.x, shade.y, height) * vec2f(cover - mapped + (1.0 - cover) * pastNeighbours, mapped);
  return vec3f(sun, 1.0 - shade.w * saturate(1.0 - placed.height / TYPICAL_CANOPY));
}

// A vertex of an instance, where it is in this frame.
struct PlacedVertex {
  vertex: Vertex,
  packed: PackedVertex,
  bent: Bent,
  // Above the root, before bending.
  height: f32,
  heightFraction: f32,
}

fn shadeVertex(instance: Instance, placed: PlacedVertex, given: Varyings) -> Varyings {
  let vertex = placed.vertex;
  let shares = lightShares(instance, placed);
  let altitude = placed.height + select(0.0, instance.root.y - world.floor, FAR_SHADOWS);
  var out = given;
  // Rings that follow each plant's own height would be hairlines on the undergrowth.
  let ownHeight = select(placed.heightFraction, -1.0, instance.tree == NOT_A_TREE);
  if RINGS { out.ringHeight = select(placed.height * ringProfile.perMetre, ownHeight, ringProfile.perMetre == 0.0); }

  if kindOf(vertex, placed.packed) == LIT_AT_VERTICES {
    let pose = instancePose(instance);
    let hasTexture = TEXTURED && vertex.material != VERTEX_COLOURED;
    let toEye = toModelSpace(pose, placed.bent, world.eye - placed.bent.position);
    let isBack = hasTexture && dot(faceNormal(placed.packed), toEye) < 0.0;
    let normal = turnWithTree(pose, select(vertex.normal, -vertex.normal, isBack));
    let snow = select(0.0, snowOn(normal.y) * vertex.ambientOcclusion, SNOW);
    let albedo = mix(tinted(instance, vertex.albedo, vertex.leafness, placed.heightFraction), SNOW_ALBEDO, snow);
    let translucency = vertex.leafness * foliage.translucency * (1.0 - snow);
    var radiance = clearPlantRadiance(placed.bent, normal, albedo, vertex.ambientOcclusion, translucency, altitude);
    radiance.shaded *= skyThroughCanopy(shares.z);
    // Textured surfaces get their haze in the fragment shader, after the texture is multiplied in.
    if !hasTexture { radiance = hazedAt(radiance, placed.bent.position); }
    out.value = radiance.shaded + radiance.sunlit * shares.x;
    out.sunlit = radiance.sunlit * shares.y;
    out.ringLight = ringLightFor(dot(bendDirection(placed.bent, normal), world.light.toSun), radiance);
    out.mapping = vec4f(vertexUv(placed.packed), snow, 0.0);
    return out;
  }
  let sun = shares.xy * daylight(bendDirection(placed.bent, vec3f(0.0, 1.0, 0.0)), altitude);
  out.sunlit = vec3f(sun.y, 1.0, shares.z);
  // Treetops stand out of a mist that hides their feet.
  let ray = placed.bent.position - world.eye;
  if MIST { out.sunlit.y = hazeTowards(normalize(ray), length(ray)).a; }
  out.mapping = vec4f(vertexUv(placed.packed), sun.x, backlightAlong(normalize(placed.bent.position - world.eye)));
  out.value = select(occludedAlbedo(vertex), out.mapping.xyz, vertex.material == IMPOSTOR);
  out.normal = vertex.normal;
  out.tangent = vertexTangent(placed.packed);
  return out;
}

fn ringLightFor(facingSun: f32, radiance: Radiance) -> f32 {
  return max(0.6, facingSun) * radiance.clarity;
}

fn ringIntegral(height: f32) -> f32 {
  let place = saturate(height) * f32(RING_STEPS);
  let step = min(u32(place), RING_STEPS - 1u);
  return mix(ringProfile.integral[step], ringProfile.integral[step + 1u], place - f32(step));
}

// The mean of the rings over the heights within `blur`, so that thin far rings do not shimmer.
fn ringGlow(height: f32, blur: f32) -> f32 {
  let reach = max(blur, 0.5 / f32(RING_STEPS));
  // Most fragments are clear of every ring, which two loads show.
  let steps = vec2u(saturate(height + vec2f(-reach, reach)) * f32(RING_STEPS));
  if ringProfile.integral[steps.x] == ringProfile.integral[min(steps.y + 1u, RING_STEPS)] { return 0.0; }
  return (ringIntegral(height + reach) - ringIntegral(height - reach)) / (2.0 * reach);
}

fn ringColourAt(height: f32, pixelMetres: f32) -> vec3f {
  let perMetre = select(ringProfile.perMetre, 1.0 / TYPICAL_HEIGHT, ringProfile.perMetre == 0.0);
  return ringProfile.colour * ringGlow(height, pixelMetres * perMetre);
}

// A fragment's light before shadows and rings: the `Varyings` of a mesh that is lit at its vertices.
struct FragmentLight {
  certain: vec3f,
  sunlit: vec3f,
  ringLight: f32,
  // In metres: how much further toward the sun its shadow is looked up.
  shadowBias: f32,
}

// `normal` is in the model's space.
fn radianceOf(instance: Instance, texel: vec3f, normal: vec3f, leafness: f32, backlight: f32, position: vec3f) -> Radiance {
  // An impostor does not know its texels' heights. This is their mean, with ambient occlusion.
  var albedo = tinted(instance, texel, leafness, 0.5);
  if SNOW { albedo = mix(albedo, SNOW_ALBEDO, 0.2 * snowOn(normal.y)); }
  let sunlight = plantSunlight(facingSunOf(instance, normal), leafness * foliage.wrap, leafness * foliage.translucency * backlight);
  // The sky is brightest toward the sun, which gives shaded bark its relief.
  let sky = ambientLight(normal.y) * select(1.0, 1.1 + 0.45 * facingSunOf(instance, normal) + 0.3 * normal.y, FAR_SHADOWS);
  let ambient = sky + lampLight(position, turnWithTree(instancePose(instance), normal));
  return Radiance(albedo * ambient, albedo * sunlight, 1.0);
}

fn facingSunOf(instance: Instance, normal: vec3f) -> f32 {
  return dot(normal, unpackHalves(instance.sunAndBacklight).xyz);
}

fn splitBySun(in: Varyings, radiance: Radiance, certainShare: f32, facingSun: f32) -> FragmentLight {
  let sky = select(vec3f(1.0), skyThroughCanopy(in.sunlit.z), FAR_SHADOWS);
  return FragmentLight(radiance.shaded * sky + radiance.sunlit * certainShare, radiance.sunlit * in.sunlit.x, ringLightFor(facingSun, radiance), 0.0);
}

// A tree is small enough to have one haze all over, but for mist, whose clarity is `inMist` if that is not 0.
fn behindHaze(light: FragmentLight, instance: Instance, inMist: f32) -> FragmentLight {
  if !HAZE { return light; }
  let haze = unpackHalves(instance.hazeAndClarity);
  let clarity = select(haze.a, inMist, MIST && inMist > 0.0);
  return FragmentLight(mix(haze.rgb, light.certain, clarity), light.sunlit * clarity, light.ringLight * clarity, light.shadowBias);
}

fn lightTextured(in: Varyings, instance: Instance, texel: vec3f, position: vec3f, isFront: bool) -> FragmentLight {
  let surface = unpackSurface(in.surface);
  if surface.kind == LIT_AT_VERTICES {
    var colour = texel;
    if SNOW { colour = mix(texel, vec3f(1.0), smoothstep(0.1, 0.6, in.mapping.z)); }
    return behindHaze(FragmentLight(in.value * colour, in.sunlit * colour, in.ringLight, 0.0), instance, 0.0);
  }
  let normal = mappedNormal(surface.variant, in.mapping.xy, in.normal, in.tangent, isFront);
  let radiance = radianceOf(instance, texel * in.value, normal, f32(surface.kind == TEXTURED_LEAF), in.mapping.w, position);
  return behindHaze(splitBySun(in, radiance, in.mapping.z, facingSunOf(instance, normal)), instance, in.sunlit.y);
}

@diagnostic(off, derivative_uniformity)
fn lightImpostor(in: Varyings, instance: Instance, texel: vec3f, position: vec3f) -> FragmentLight {
  let baked = textureSampleBias(impostorNormals, clampSampler, in.value.xy, IMPOSTOR_MIP_BIAS);
  let normal = 2.0 * baked.xyz - 1.0;
  let radiance = radianceOf(instance, texel, normal, baked.w, unpackHalves(instance.sunAndBacklight).w, position);
  var light = splitBySun(in, radiance, in.value.z, facingSunOf(instance, normal));
  // This card and its shadow caster's card intersect in a straight line. Biasing by the normal
  // breaks that self-shadow up into a leafy edge.
  light.shadowBias = 1.6 * crownRadius(instance) * saturate(facingSunOf(instance, normal) + 0.1);
  return behindHaze(light, instance, in.sunlit.y);
}

fn fragmentPlace(in: Varyings) -> vec3f {
  if HOSTED { return in.position; }
  return fragmentPosition(in.clip, view.size);
}

fn finishFragment(in: Varyings, light: FragmentLight, position: vec3f) -> vec4f {
  let depth = vec2f(1.0, depthOf(position));
  var colour = light.certain;
  if SHADOWS && light.sunlit.g > 0.0 {
    let coordinates = shadowCoordinates(position + (dot(output.shadowBias, depth) + light.shadowBias) * world.light.toSun);
    if FAR_SHADOWS && (unpackSurface(in.surface).kind != TEXTURED_BARK || depth.y > SOFT_SHADOW_RANGE) {
      colour += light.sunlit * roughSunVisibility(coordinates);
    } else {
      colour += light.sunlit * sunVisibility(coordinates);
    }
  }
  if RINGS { colour += light.ringLight * ringColourAt(in.ringHeight, dot(output.pixelSize, depth)); }
  return forTarget(throughFog(colour, depth.y));
}
