// A camera, or the sun. Depth is reversed: 1 is nearest.
struct View {
  clipFromWorld: mat4x4f,
  size: vec2u,
  samples: u32,
  // How much more of the picture goes to its centre than to its rim; 0 for an ordinary view.
  focus: f32,
}

fn project(view: View, position: vec3f) -> vec4f {
  let clip = view.clipFromWorld * vec4f(position, 1.0);
  if view.focus == 0.0 { return clip; }
  // Each axis is warped on its own and in order, so a box's corners still bound what is inside it.
  return vec4f(clip.xy * (1.0 + view.focus) / (1.0 + view.focus * abs(clip.xy)), clip.zw);
}

// Pixel coordinates and depth.
fn toScreen(view: View, clip: vec4f) -> vec3f {
  let device = clip.xyz / clip.w;
  return vec3f((device.xy * vec2f(0.5, -0.5) + 0.5) * vec2f(view.size), device.z);
}
