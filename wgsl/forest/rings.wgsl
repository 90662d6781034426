#include "../lib/world.wgsl"
#include "../lib/rings.wgsl"

struct Rings {
  count: u32,
  followBands: u32,
  scale: f32,
  thickness: f32,
  perMetre: f32,
  // How many colours of the palette pass in a bar.
  coloursPerBar: f32,
  palette: array<vec4f, 3>,
}

var<uniform> rings: Rings;
var<storage, read_write> ringProfile: RingProfile;

fn ringCentre(ring: u32) -> f32 {
  let band = (2u * ring + 1u) * music.bandCount / (2u * rings.count);
  let level = select(music.ringLevel, music.bandLevels[band / 4u][band % 4u], rings.followBands != 0u);
  return fract((level + music.ringDrive) * rings.scale + f32(ring) / f32(rings.count));
}

// Holds each colour, and turns to the next over the last quarter of its time.
fn paletteColour(place: f32) -> vec3f {
  let index = u32(place);
  return mix(rings.palette[index % 3u].rgb, rings.palette[(index + 1u) % 3u].rgb, smoothstep(0.75, 1.0, fract(place)));
}

@compute @workgroup_size(64)
fn sumRings(@builtin(global_invocation_id) id: vec3u) {
  if id.x > RING_STEPS { return; }
  let height = f32(id.x) / f32(RING_STEPS);
  var integral = 0.0;
  for (var ring = 0u; ring < rings.count; ring++) {
    integral += pulseIntegral((height - ringCentre(ring)) / rings.thickness);
  }
  ringProfile.integral[id.x] = integral * rings.thickness;
  if id.x == 0u {
    let place = max(music.bars, 0.0) * rings.coloursPerBar;
    let colour = mix(paletteColour(place), paletteColour(place + 1.0), saturate(music.colourDrive));
    ringProfile.colour = colour * (1.0 + music.glowDrive);
    ringProfile.perMetre = rings.perMetre;
  }
}
