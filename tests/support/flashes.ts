// WCAG 2.3.1's general and red flash thresholds, computed from frames.

const LIGHT = Array.from({ length: 256 }, (_, byte) => {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
});

function colourAt({ data }, pixel) {
  const [r, g, b] = [
    LIGHT[data[4 * pixel]],
    LIGHT[data[4 * pixel + 1]],
    LIGHT[data[4 * pixel + 2]],
  ];
  const x = 0.4124 * r + 0.3576 * g + 0.1805 * b;
  const y = 0.2126 * r + 0.7152 * g + 0.0722 * b;
  const scale = x + 15 * y + 3 * (0.0193 * r + 0.1192 * g + 0.9505 * b);
  // Black has no chromaticity; it counts as the white point.
  const [u, v] = scale > 0 ? [(4 * x) / scale, (9 * y) / scale] : [0.1978, 0.4683];
  return { luminance: y, isRed: r > 0 && r / (r + g + b) >= 0.8, u, v };
}

/** The frames at which luminance has moved 0.1 from its last peak or valley, each the other way than the last. */
function luminanceChanges(colours) {
  const changes = [];
  let [valley, peak, direction] = [Infinity, -Infinity, 0];
  colours.forEach(({ luminance }, frame) => {
    const rises = direction <= 0 && luminance - valley >= 0.1 && valley < 0.8;
    const falls = direction >= 0 && peak - luminance >= 0.1 && luminance < 0.8;
    if (rises || falls) {
      changes.push(frame);
      [valley, peak, direction] = [luminance, luminance, rises ? 1 : -1];
    }
    [valley, peak] = [Math.min(valley, luminance), Math.max(peak, luminance)];
  });
  return changes;
}

/** The frames at which the colour has gone to or from saturated red. */
function redChanges(colours) {
  const changes = [];
  let last = colours[0];
  colours.forEach((colour, frame) => {
    if (colour.isRed === last.isRed || Math.hypot(colour.u - last.u, colour.v - last.v) <= 0.2)
      return;
    changes.push(frame);
    last = colour;
  });
  return changes;
}

function largestRegionShare(flashing, width, height) {
  const [across, down] = [Math.ceil(width / 3), Math.ceil(height / 3)];
  // A table of the sums over every rectangle from the top left corner.
  const sums = new Int32Array((width + 1) * (height + 1));
  const at = (x, y) => y * (width + 1) + x;
  let most = 0;
  for (let y = 1; y <= height; y++) {
    for (let x = 1; x <= width; x++) {
      sums[at(x, y)] =
        flashing[(y - 1) * width + x - 1] +
        sums[at(x - 1, y)] +
        sums[at(x, y - 1)] -
        sums[at(x - 1, y - 1)];
      if (x < across || y < down) continue;
      most = Math.max(
        most,
        sums[at(x, y)] -
          sums[at(x - across, y)] -
          sums[at(x, y - down)] +
          sums[at(x - across, y - down)],
      );
    }
  }
  return most / (across * down);
}

/**
 * The largest share of any region, a third of the picture wide and high, that flashes more than
 * three times within one second. The rule allows a quarter.
 */
export function flashingShare(frames, framesPerSecond) {
  const { width, height } = frames[0];
  const seconds = Array.from(
    { length: frames.length - framesPerSecond },
    () => new Uint8Array(width * height),
  );
  for (let pixel = 0; pixel < width * height; pixel++) {
    const colours = frames.map((frame) => colourAt(frame, pixel));
    for (const changes of [luminanceChanges(colours), redChanges(colours)]) {
      // Three flashes are six changes.
      for (let i = 6; i < changes.length; i++) {
        const earliest = Math.max(changes[i] - framesPerSecond, 0);
        for (let start = earliest; start < Math.min(changes[i - 6], seconds.length); start++)
          seconds[start][pixel] = 1;
      }
    }
  }
  return Math.max(...seconds.map((flashing) => largestRegionShare(flashing, width, height)));
}
