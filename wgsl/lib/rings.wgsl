// The rings of a frame, summed into one profile, so that any number of them costs the same.

const RING_STEPS = 2048u;

struct RingProfile {
  colour: vec3f,
  // One over the height that lined-up rings travel over; 0 if they follow each tree's own.
  perMetre: f32,
  // The integral of all pulses from the root to each step, and to the top.
  integral: array<f32, 2049>,
}

// The integral from −∞ to `t` of the pulse 1 − t²(3 − 2|t|), which is 0 beyond ±1.
fn pulseIntegral(t: f32) -> f32 {
  let x = min(abs(t), 1.0);
  return 0.5 + sign(t) * x * (1.0 + x * x * (0.5 * x - 1.0));
}
