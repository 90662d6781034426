// What the music is doing at the frame's time. The timeline writes it; every other pass reads it.
struct Music {
  // The integral of the sway's speed, in turns: 2³² is one turn, so it wraps exactly.
  swayPhase: u32,
  // The level that moves the rings, from 0 to 1.
  ringLevel: f32,
  bandCount: u32,
  // The same level for each band, lowest first, four to an element.
  bandLevels: array<vec4f, 16>,
}
