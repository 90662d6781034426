const MAX_BANDS = 64u;

// What the music is doing at the frame's time. The timeline writes it; every other pass reads it.
struct Music {
  // The integral of the sway's speed, in turns: 2³² is one turn, so it wraps exactly.
  swayPhase: u32,
  // The level that moves the rings, from 0 to 1.
  ringLevel: f32,
  bandCount: u32,
  // Each drive is its driver's gain times a level from 0 to 1, and 0 while the driver is off.
  swayDrive: f32,
  ringDrive: f32,
  bendDrive: f32,
  glowDrive: f32,
  colourDrive: f32,
  // Bars elapsed, whole at each downbeat. Without a pulse it advances slowly and steadily.
  bars: f32,
  // From 0 at one beat to 1 at the next; 0 without a pulse.
  beatPhase: f32,
  // The ring level of each band, lowest first, four to an element.
  bandLevels: array<vec4f, 16>,
}
