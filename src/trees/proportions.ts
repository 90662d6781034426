import { SwaywoodError } from '../errors.ts';
import type { Recipe } from '../scene/sections/species.ts';
import { distance, length3, type Nodes, type Skeleton } from './skeleton.ts';

export const DEFAULT_HEIGHT = 12;

/** A trunk's width as a share of the tree's height: the usual, and the range that is believed. */
const TRUNK = { usual: 1 / 30, least: 1 / 200, most: 1 / 10 };

/** Width grows with this power of the length of wood that a segment carries (the pipe model). */
const PIPE_EXPONENT = 0.5;

/** The height, unless the drawing is far wider or deeper than it is tall. */
function measure({ nodes, leaves }: Skeleton): number {
  let size = 0;
  for (const points of [nodes.positions, leaves.corners]) {
    for (let i = 0; i < points.length; i += 3) {
      size = Math.max(size, Math.abs(points[i + 1]), length3(points[i], 0, points[i + 2]) / 2);
    }
  }
  return size;
}

function pipeWidths({ positions, parents }: Nodes): number[] {
  const carried = new Float64Array(parents.length);
  for (let node = parents.length - 1; node >= 0; node--) {
    const parent = parents[node];
    if (parent < 0) continue;
    const own = distance(positions, node, parent);
    carried[parent] += carried[node] + own;
    carried[node] += own / 2;
  }
  return Array.from(carried, (length) => length ** PIPE_EXPONENT);
}

/** Scales a drawing in any units to a tree in metres, and gives every segment a width. */
export function giveProportions(skeleton: Skeleton, recipe: Recipe): void {
  const { nodes, leaves } = skeleton;
  const height = recipe.height ?? DEFAULT_HEIGHT;
  const scale = height / measure(skeleton);
  if (scale === Infinity) {
    throw new SwaywoodError(
      'lsystem-empty',
      'The tree is empty: no F, leaf or polygon is drawn. Add one to the rules, or use more steps.',
    );
  }
  if (!(scale > 0)) {
    throw new SwaywoodError('lsystem-too-large', 'The lengths overflow. Use smaller numbers.');
  }
  for (const points of [nodes.positions, leaves.corners]) {
    for (let i = 0; i < points.length; i++) points[i] *= scale;
  }

  const widest = (): number => nodes.widths.reduce((a, b) => Math.max(a, b));
  const given = widest();
  const share = (given * scale) / height;
  if (given === 0) nodes.widths = pipeWidths(nodes);
  // Segments drawn before the first "!" are the trunk's.
  else nodes.widths = nodes.widths.map((width) => width || given);
  const believable = share >= TRUNK.least && share <= TRUNK.most;
  const trunk = recipe.trunkWidth ?? height * (believable ? share : TRUNK.usual);
  const most = widest() || 1;
  nodes.widths = nodes.widths.map((width) => (width / most) * trunk);
}
