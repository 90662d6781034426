// The colour and depth of the camera's pass. The single-sampled and the multisampled pair are both
// bound, and MULTISAMPLED says which is read.

override MULTISAMPLED: bool;
override SAMPLES = select(1, 4, MULTISAMPLED);

var drawn: texture_2d<f32>;
var drawnDepth: texture_depth_2d;
var samples: texture_multisampled_2d<f32>;
var sampleDepths: texture_depth_multisampled_2d;

fn drawnColourAt(pixel: vec2u, index: i32) -> vec3f {
  if MULTISAMPLED { return textureLoad(samples, pixel, index).rgb; }
  return textureLoad(drawn, pixel, 0).rgb;
}

// The near plane's distance over the surface's; 0 where nothing solid was drawn.
fn drawnDepthAt(pixel: vec2u, index: i32) -> f32 {
  if MULTISAMPLED { return textureLoad(sampleDepths, pixel, index); }
  return textureLoad(drawnDepth, pixel, 0);
}
