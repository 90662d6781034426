// What every pass knows about the frame. World space has its origin on the ground under the camera.
#include "music.wgsl"
#include "sway.wgsl"

struct Light {
  toSun: vec3f,
  haze: f32,
  sun: vec3f,
  sunGlow: f32,
  zenith: vec3f,
  // How far below level the horizon lies, as a sine.
  horizonDip: f32,
  horizon: vec3f,
  fromAbove: vec3f,
  fromBelow: vec3f,
}

struct World {
  eye: vec3f,
  // The angle that one pixel covers.
  pixelAngle: f32,
  bend: Bend,
  sway: Sway,
  light: Light,
}

var<uniform> world: World;
var<uniform> music: Music;

fn currentBend() -> Bend {
  var bend = world.bend;
  bend.curvature *= 1.0 + music.bendDrive;
  return bend;
}

fn currentSway() -> Sway {
  var sway = world.sway;
  sway.amplitude *= 1.0 + music.swayDrive;
  return sway;
}

// The phase of a plant whose own place in the spread of phases is `share`, from 0 to 1.
fn currentPhase(share: f32) -> f32 {
  return f32(music.swayPhase >> 8u) / 16777216.0 + share * world.sway.phaseSpread;
}
