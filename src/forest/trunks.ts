import { wrap } from '../world/hash.ts';
import type { Trunk, TrunkFinder } from '../world/trunks.ts';
import { placedTree, type Placement } from './placement.ts';

/** Finds a placement's trunks by their cells, and those of its copies if the forest `repeats`. */
export function trunkFinder(placement: Placement, repeats: boolean): TrunkFinder {
  const { cells, models, layout } = placement;
  const { cellsPerSide, cellSize, side } = layout;
  const cellWords = cells.length / cellsPerSide ** 2;
  const cellAt = (at: number): number => Math.floor((at + side / 2) / cellSize);

  const trunksIn = (cellX: number, cellZ: number): Trunk[] => {
    const [column, row] = [wrap(cellX, cellsPerSide), wrap(cellZ, cellsPerSide)];
    if (!repeats && (column !== cellX || row !== cellZ)) return [];
    const [first, count] = cells.subarray((row * cellsPerSide + column) * cellWords);
    return Array.from({ length: count }, (_, i) => {
      const { x, z, model, scale } = placedTree(placement, first + i);
      return {
        x: x + (cellX - column) * cellSize,
        z: z + (cellZ - row) * cellSize,
        radius: models[model].trunkRadius * scale,
      };
    });
  };

  return (x, z, reach) => {
    const found: Trunk[] = [];
    for (let cellZ = cellAt(z - reach); cellZ <= cellAt(z + reach); cellZ++) {
      for (let cellX = cellAt(x - reach); cellX <= cellAt(x + reach); cellX++) {
        found.push(...trunksIn(cellX, cellZ));
      }
    }
    return found.filter((trunk) => Math.max(Math.abs(trunk.x - x), Math.abs(trunk.z - z)) <= reach);
  };
}
