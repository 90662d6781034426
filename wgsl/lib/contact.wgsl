// A map of how much sky the trees take from the ground near the camera.

const CONTACT_SIZE = 384u;
const CONTACT_PER_METRE = 4.0;
// The fixed-point value of full shade.
const CONTACT_UNIT = 1024.0;

// The map's corner stands on whole metres of the forest, so its texels do not slide over the ground.
fn contactTexel(point: vec2f, cameraFraction: vec2f) -> vec2f {
  return (point + cameraFraction) * CONTACT_PER_METRE + f32(CONTACT_SIZE / 2u);
}
