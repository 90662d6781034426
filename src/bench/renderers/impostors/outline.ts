import type { TreeModel } from '../../../assets/model.ts';
import { clamp } from '../../../scene/easing.ts';

const RINGS = 64;
// The slopes of a trapezoid's sides that are tried.
const SLOPES = Array.from({ length: 41 }, (_, i) => (i - 20) / 20);
// Filtering and blending spread a silhouette by about this share of the model's radius.
const PADDING = 0.02;

interface Ring {
  /** Over the model's centre. */
  y: number;
  radius: number;
}

/** Level circles round the trunk whose hull holds the model however it is turned. */
function ringsOf({ lods, height, radius }: TreeModel): Ring[] {
  const { positions } = lods[lods.length - 1].vertices;
  const radii = new Float64Array(RINGS + 1);
  for (let at = 0; at < positions.length; at += 3) {
    const place = clamp(positions[at + 1] / height) * RINGS;
    const out = Math.hypot(positions[at], positions[at + 2]);
    for (const ring of [Math.floor(place), Math.ceil(place)])
      radii[ring] = Math.max(radii[ring], out);
  }
  return Array.from(radii, (out, ring) => ({
    y: height * (ring / RINGS - 0.5),
    radius: out + PADDING * radius,
  }));
}

/** The least symmetrical trapezoid round the rings, which look like ellipses from these elevations. */
function fitTrapezoid(rings: Ring[], sines: number[]): number[] {
  const ellipses = sines.flatMap((sine) =>
    rings.map(({ y, radius }) => ({
      centre: y * Math.sqrt(1 - sine ** 2),
      across: radius,
      up: radius * sine,
    })),
  );
  const bottom = Math.min(...ellipses.map(({ centre, up }) => centre - up));
  const top = Math.max(...ellipses.map(({ centre, up }) => centre + up));
  const fits = SLOPES.map((slope) => {
    const tangents = ellipses.map((e) => Math.hypot(e.across, slope * e.up) - slope * e.centre);
    const middle = Math.max(...tangents);
    return [middle + slope * bottom, bottom, middle + slope * top, top];
  });
  return fits.reduce((best, fit) => (fit[0] + fit[2] < best[0] + best[2] ? fit : best));
}

/** The model's `outlines` of wgsl/bench/impostor.wgsl. They spare the empty corners of its views. */
export function outlinesOf(model: TreeModel, bands: number): number[] {
  const rings = ringsOf(model);
  return Array.from({ length: bands }, (_, band) =>
    fitTrapezoid(
      rings,
      [0, 0.5, 1].map((within) => (band + within) / bands),
    ),
  ).flat();
}
