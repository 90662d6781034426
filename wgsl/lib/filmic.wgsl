// A sigmoid with a toe and a long shoulder, that leaves middle grey about where it is. Channels are
// first mixed a little, so that a very bright pure colour goes to white instead of clipping.
fn filmic(light: vec3f) -> vec3f {
  let mixed = mix(light, vec3f(dot(light, vec3f(1.0 / 3.0))), 0.05);
  let raised = pow(mixed, vec3f(1.25));
  return raised / (raised + 0.46);
}
