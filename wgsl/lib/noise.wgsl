// Four unrelated channels of tiling fractal noise, with means of one half.
var noise: texture_2d<f32>;
var noiseSampler: sampler;

// In metres. Every pattern on the ground repeats at this distance, so that the camera's place can be
// wrapped to it and stay precise.
const PATTERN_PERIOD = 1024.0;
