import { TREE_WORDS } from '../placement.ts';
import { modelOf, scaleOf } from '../traits.ts';
import type { TreeVisitor } from '../trunks.ts';
import { CELL_SIZE, type Cell } from './cells.ts';
import type { TreeStore } from './store.ts';

/**
 * Visits every tree within `reach` of a place along both axes, and some that are a little farther.
 * It may leave out those whose roots are not between `lowest` and `highest`.
 */
export function visitStored(
  { cells, origin, slots, models }: TreeStore,
  x: number,
  z: number,
  reach: number,
  visit: TreeVisitor,
  [lowest, highest] = [-Infinity, Infinity],
): void {
  const visitCell = (cell?: Cell): void => {
    if (!cell || cell.lowest > highest || cell.highest < lowest) return;
    for (let slot = cell.first; slot < cell.first + cell.count; slot++) {
      const at = slot * TREE_WORDS;
      const traits = slots.traitsIn(slot);
      const { floats } = slots;
      visit(
        slots.idIn(slot),
        origin[0] + floats[at],
        floats[at + 1],
        origin[1] + floats[at + 2],
        models[modelOf(traits)],
        scaleOf(traits),
      );
    }
  };
  const span = (at: number): number[] =>
    [at - reach, at + reach].map((end) => Math.floor(end / CELL_SIZE));
  const [[west, east], [north, south]] = [span(x - origin[0]), span(z - origin[1])];
  const [columns, rows] = [east - west + 1, south - north + 1];
  if (!(columns * rows <= cells.list.length)) return cells.list.forEach(visitCell);
  for (let i = 0; i < columns * rows; i++) {
    const [column, row] = [west + (i % columns), north + Math.floor(i / columns)];
    visitCell(cells.at(column, row));
    visitCell(cells.at(column, row, true));
  }
}
