// With the bark "stone", each segment is a boulder around its start, as high as the segment is long.
import { clamp, smoothstep } from '../../scene/easing.ts';
import type { Palette } from '../palette.ts';
import { between, type Random } from '../random.ts';
import { distance, type Nodes } from '../skeleton.ts';
import type { BarkShape } from './bark-shapes.ts';
import type { LodBuilder } from './lod-builder.ts';
import { BARK } from './materials.ts';
import { mossy } from './moss.ts';
import type { BarkMesher } from './tubes.ts';
import { cross, dot, plus, scaled, unit, vectorAt, waver, type Vector } from '../vector.ts';

interface Boulder {
  centre: Vector;
  radii: Vector;
  colour: Vector;
  /** The planes that it has broken along: their normals over their distances from the centre. */
  cuts: Vector[];
}

const MOST_BOULDERS = 64;
/** Quads along a face. With one, a boulder would be a block. */
const LEAST_STEPS = 2;
const CUTS = 11;
const EIGHTH = Math.PI / 4;
/** The power of the norm that joins the cuts. A higher one gives sharper edges. */
const SHARPNESS = 11;

/** A cube's faces, but for the one in the ground: each one's normal and its rightward axis. */
// prettier-ignore
const FACES: [Vector, Vector][] = [
  [[0, 1, 0], [1, 0, 0]],
  [[0, 0, 1], [1, 0, 0]], [[1, 0, 0], [0, 0, -1]], [[0, 0, -1], [-1, 0, 0]], [[-1, 0, 0], [0, 0, 1]],
];

function surfaceAt({ centre, radii, cuts }: Boulder, toward: Vector): Vector {
  const out = unit(toward);
  const norm = cuts.reduce((sum, cut) => sum + Math.max(dot(cut, out), 0) ** SHARPNESS, 0.02);
  const reach = norm ** (-1 / SHARPNESS) * (1 + 0.035 * waver(plus(out, centre), 0.8));
  return centre.map((part, i) => part + reach * out[i] * radii[i]) as Vector;
}

export class BoulderMesher implements BarkMesher {
  /** Largest first. */
  private readonly boulders: Boulder[];

  constructor(
    { positions, parents, colourIndices }: Nodes,
    private readonly shape: BarkShape,
    palette: Palette,
    random: Random,
  ) {
    const sizeOf = (node: number): number => distance(positions, node, parents[node]);
    const cut = (_: unknown, i: number): Vector => {
      const [y, turn] = [1 - (1.5 * (i + random())) / CUTS, 2.4 * i + random()];
      const level = Math.sqrt(1 - y * y);
      return scaled([level * Math.cos(turn), y, level * Math.sin(turn)], between(random, 1, 1.7));
    };
    this.boulders = [...parents.keys()]
      .filter((node) => parents[node] >= 0)
      .sort((a, b) => sizeOf(b) - sizeOf(a))
      .slice(0, MOST_BOULDERS)
      .map((node) => ({
        centre: vectorAt(positions, 3 * parents[node]),
        radii: scaled([between(random, 1.4, 2), 1.15, between(random, 1, 1.4)], sizeOf(node)),
        colour: scaled(palette.colour(colourIndices[node]), between(random, 0.85, 1.15)),
        cuts: Array.from({ length: CUTS }, cut),
      }));
  }

  add(builder: LodBuilder, quads: number): number {
    let sizes = this.boulders.reduce((sum, { radii }) => sum + radii[1], 0);
    let left = quads;
    for (const [i, boulder] of this.boulders.entries()) {
      // The largest is in every LOD, even over its budget.
      if (i > 0 && left < FACES.length * LEAST_STEPS ** 2) break;
      const share = (left * boulder.radii[1]) / sizes;
      const steps = clamp(Math.floor(Math.sqrt(share / FACES.length) + 1e-6), LEAST_STEPS, 12);
      for (const face of FACES) this.addFace(builder, boulder, face, steps);
      left -= FACES.length * steps ** 2;
      sizes -= boulder.radii[1];
    }
    return quads - left;
  }

  private addFace(
    builder: LodBuilder,
    boulder: Boulder,
    [out, right]: Vector[],
    steps: number,
  ): void {
    const { tile, level, moss } = this.shape;
    const up = cross(out, right);
    const repeats = Math.max((1.1 * boulder.radii[1]) / tile, 0.15);
    for (let row = 0; row <= steps; row++) {
      for (let column = 0; column <= steps; column++) {
        const [x, y] = [(2 * column) / steps - 1, (2 * row) / steps - 1];
        // Even angles, or the middle of a face would have the largest quads.
        const toward = plus(plus(out, right, Math.tan(EIGHTH * x)), up, Math.tan(EIGHTH * y));
        const position = surfaceAt(boulder, toward);
        // By differences along axes that depend only on the place, so that faces agree at their edges.
        const east = unit(cross([0.01, 1, 0.02], toward));
        const [dx, dy] = [east, cross(unit(toward), east)].map((axis) =>
          plus(
            surfaceAt(boulder, plus(toward, axis, 0.1)),
            surfaceAt(boulder, plus(toward, axis, -0.1)),
            -1,
          ),
        );
        const normal = unit(cross(dx, dy));
        const colour = mossy(boulder.colour, moss, plus(position, [0, 0.8, 0]), normal);
        const ambientOcclusion =
          0.55 + 0.45 * smoothstep(-0.1, 0.35, position[1] / boulder.radii[1]);
        const [u, v] = [repeats * x + out[0] / 3, repeats * y + out[2] / 3];
        builder.vertex(
          { position, normal, colour, ambientOcclusion, u, v },
          { material: BARK, level, leafness: 0 },
        );
      }
    }
    builder.grid(steps + 1, steps + 1);
  }
}
