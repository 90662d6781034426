// What the lakes mirror: a reflected ray is marched through the picture's depths, and else meets the sky.
#include "../lib/view.wgsl"
#include "../world/sky.wgsl"
#include "../world/water.wgsl"
#include "drawn.wgsl"

// The steps grow from this share of the water's distance to over ten times it.
const FIRST_STEP = 0.03;
const STEP_GROWTH = 1.3;
const STEPS = 24;
const REFINEMENTS = 3;
// As a share of its distance: how far the ground's facets lift water that they share with a bank.
const SHORE_LIFT = 0.012;
// In metres: the ripples' pattern repeats after this, and a quarter of it.
const RIPPLE_PATTERN = 32.0;

var<uniform> view: View;

fn nearPlane() -> f32 {
  return (view.clipFromWorld * vec4f(world.eye, 1.0)).z;
}

fn pixelOf(clip: vec4f) -> vec2f {
  return (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(view.size);
}

// Whether a point of the ray is behind the depth buffer. Surfaces nearer than `nearest` are
// foreground, and no hit.
fn hasHit(clip: vec4f, nearest: f32) -> bool {
  let depth = drawnDepthAt(vec2u(clamp(pixelOf(clip), vec2f(), vec2f(view.size - 1u))), 0);
  return depth * clip.w > clip.z && depth * max(nearest, 0.5 * clip.w) < clip.z;
}

fn mirroredLight(position: vec3f, direction: vec3f) -> vec3f {
  var start = view.clipFromWorld * vec4f(position, 1.0);
  // A pixel and a half higher, or a grazing ray would meet the water that it has just left.
  start.y += 3.0 * start.w / f32(view.size.y);
  let along = view.clipFromWorld * vec4f(direction * start.w, 0.0);
  // Seen edge on, the far shore's own pixel spans this much depth.
  let nearest = 0.9 * start.w;
  var span = vec2f(0.0, FIRST_STEP);
  var shown = 0.0;
  for (var i = 0; i < STEPS; i++) {
    let clip = start + span.y * along;
    if clip.w <= 0.0 || clip.y > clip.w { break; }
    if hasHit(clip, nearest) {
      shown = saturate(8.0 - 8.0 * clip.y / clip.w);
      break;
    }
    span = vec2f(span.y, span.y * STEP_GROWTH);
  }
  if shown == 0.0 { return skyRadiance(direction); }
  for (var i = 0; i < REFINEMENTS; i++) {
    let middle = 0.5 * (span.x + span.y);
    span = select(vec2f(middle, span.y), vec2f(span.x, middle), hasHit(start + middle * along, nearest));
  }
  let pixel = vec2u(clamp(pixelOf(start + span.y * along), vec2f(), vec2f(view.size - 1u)));
  // One sample alone would leave mirrored crowns jagged, and they would sparkle.
  let clear = skyColour(direction);
  var sum = vec3f();
  for (var i = 0; i < SAMPLES; i++) { sum += select(clear, drawnColourAt(pixel, i), drawnDepthAt(pixel, i) > 0.0); }
  return mix(clear, sum / f32(SAMPLES), shown);
}

// Two patterns that drift across each other, calmer in some patches than in others. They are filtered
// over the `pixelMetres` that a pixel spans, or mirrored clouds would sparkle.
fn rippleSlope(point: vec2f, pixelMetres: f32) -> vec2f {
  let place = (point + sky.ripplePlace) / RIPPLE_PATTERN;
  let mip = log2(pixelMetres) + 4.5;
  let first = textureSampleLevel(noise, noiseSampler, place * vec2f(1.0, 3.0) + sky.rippleDrift, mip);
  let second = textureSampleLevel(noise, noiseSampler, place * vec2f(4.0, 9.0) - sky.rippleDrift, mip + 1.5);
  let breeze = textureSampleLevel(noise, noiseSampler, place / 8.0, 2.0).b;
  return (first.rg + second.rg - 1.0) * (0.015 + 0.1 * smoothstep(0.5, 0.7, breeze));
}

// The light that the surface at `depth` adds to a pixel by mirroring, which is none unless it is water.
fn reflectionAt(pixel: vec2u, depth: f32) -> vec3f {
  let ray = rayThrough(vec2f(pixel) + 0.5, view.size) * nearPlane() / depth;
  let position = world.eye + ray;
  let bend = currentBend();
  let distance = length(ray);
  if unbentHeight(bend, position) > terrain.waterLevel + 0.05 + SHORE_LIFT * distance { return vec3f(); }
  let point = unbentPoint(bend, position);
  let cover = waterCover(landAt(point));
  if cover == 0.0 { return vec3f(); }

  let bent = bendPoint(bend, vec3f(point.x, terrain.waterLevel, point.y));
  let direction = ray / distance;
  let facing = -dot(direction, bendDirection(bent, vec3f(0.0, 1.0, 0.0)));
  let ripple = rippleSlope(point, distance * world.pixelAngle / max(facing, 0.15));
  // Less where it is seen edge on, or a ripple would send the ray under the surface.
  let normal = bendDirection(bent, normalOfSlope(ripple * saturate(6.0 * facing)));
  let light = mirroredLight(position, reflect(direction, normal));
  // What is mirrored has its haze already, and the water's own pixel has the part of it that lies in front.
  let haze = hazeTowards(direction, distance);
  return max(light - haze.rgb * (1.0 - haze.a), vec3f()) * cover * waterReflectance(facing);
}
