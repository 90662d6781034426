// The light of the sky, with its sun, stars and clouds.
#include "../lib/light.wgsl"
#include "../lib/noise.wgsl"

const SUN_RADIUS = 0.018;
const STAR_CELLS = 70.0;

struct Sky {
  cloudDrift: vec2f,
  // For the lakes that mirror it: the camera's place in their pattern, and how far that has drifted.
  ripplePlace: vec2f,
  rippleDrift: vec2f,
  clouds: f32,
  cloudDetail: f32,
  stars: f32,
  sunDisc: f32,
  // If 0, the colour target was not cleared, so ignore its pixels wherever depth is empty.
  hasTransparency: u32,
}

var<uniform> sky: Sky;

// One star in each cell of a grid on the faces of a cube. Each is a spot that keeps its total light
// however large a pixel is, so that stars do not twinkle as the camera turns.
fn starlight(direction: vec3f) -> vec3f {
  let size = abs(direction);
  var onFace = direction;
  if size.x > max(size.y, size.z) { onFace = direction.yzx; } else if size.y > size.z { onFace = direction.zxy; }
  let place = (onFace.xy / onFace.z + 1.0) * STAR_CELLS;
  let random = random4(vec2u(place) + 256u * vec2u(u32(size.y > size.z), u32(size.x > size.z)));
  let angle = length(fract(place) - 0.25 - 0.5 * random.xy) * onFace.z * onFace.z / STAR_CELLS;
  let spread = max(0.0006, 0.7 * world.pixelAngle);
  let brightness = (0.03 * random.z + 3.0 * pow(random.z, 40.0)) * 0.0006 * 0.0006 / (spread * spread);
  return mix(vec3f(0.65, 0.8, 1.0), vec3f(1.0, 0.85, 0.7), random.w) * brightness * exp(-angle * angle / (spread * spread));
}

fn cloudDensity(place: vec2f) -> f32 {
  let warp = textureSampleLevel(noise, noiseSampler, place, 1.0);
  let shape = textureSampleLevel(noise, noiseSampler, place * vec2f(1.0, 2.0) + 0.08 * warp.rg, 0.0).b;
  let wisps = textureSampleLevel(noise, noiseSampler, place * vec2f(4.0, 9.0) + 0.3 * warp.gb, 0.0).a;
  return 0.5 * shape + 0.35 * warp.a + 0.15 * wisps - mix(0.62, 0.38, sky.clouds);
}

// Eats into a cloud's edge. Toward the horizon it would be finer than a pixel.
fn billows(place: vec2f, rise: f32) -> f32 {
  let fine = textureSampleLevel(noise, noiseSampler, place * vec2f(11.0, 14.0), 0.0);
  return (0.35 * abs(fine.r - 0.5) + 0.06 * fine.g - 0.06) * saturate(5.0 * rise);
}

// A thin high layer, brighter where there is less of it toward the sun.
fn withClouds(behind: vec3f, direction: vec3f) -> vec3f {
  let light = world.light;
  let rise = max(direction.y + light.horizonDip, 0.0);
  let place = 0.13 * direction.xz / (rise + 0.16) + sky.cloudDrift;
  var density = cloudDensity(place);
  if sky.cloudDetail > 0.0 && density < -0.04 { return behind; }
  if sky.cloudDetail > 0.0 { density += sky.cloudDetail * billows(place, rise); }
  let cover = smoothstep(0.0, 0.13, density) * smoothstep(0.0, 0.14, rise);
  let lit = 0.55 - 4.0 * density + 12.0 * (density - cloudDensity(place + 0.012 * light.toSun.xz));
  // Clipped, the thick of a cloud would be one flat grey.
  let sunward = mix(saturate(lit), 0.55 + 0.6 * lit / (1.0 + abs(lit)), sky.cloudDetail);
  let forward = 0.16 + 0.4 * max(light.toSun.y, 0.0) + 0.06 / (1.12 - dot(direction, light.toSun));
  let colour = mix(light.zenith, light.horizon, 0.55) + light.sun * mix(0.2, 1.0, sunward) * forward;
  return mix(behind, colour, 0.85 * cover);
}

fn skyRadiance(direction: vec3f) -> vec3f {
  let fromRim = (SUN_RADIUS - distance(direction, world.light.toSun)) / max(world.pixelAngle, 0.15 * SUN_RADIUS);
  var colour = skyColour(direction) + world.light.sun * sky.sunDisc * saturate(0.5 + fromRim);
  if sky.stars > 0.0 {
    colour += sky.stars * starlight(direction) * saturate(4.0 * (direction.y + world.light.horizonDip));
  }
  if sky.clouds > 0.0 { colour = withClouds(colour, direction); }
  return colour;
}
