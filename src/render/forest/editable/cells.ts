import type { Vector } from '../../world/camera.ts';
import { CELL_WORDS } from '../placement.ts';

/** A power of two, so that the CPU and the GPU put every position in the same cell. */
export const CELL_SIZE = 64;
/** How far from its origin a store reaches along x and z, in cells. Keys then stay small integers. */
export const CELL_REACH = 1 << 14;

/**
 * Fixed-point units per square metre. Integers sum exactly, and V8 stores them without allocating.
 */
export const AREA_PARTS = 64;
// The side of the direct-mapped cell cache. Cells within 8 km of each other never collide in it.
const SHORTCUT_SIDE = 128;

/** A square of ground whose trees lie side by side in the store, with room for a few more. */
export class Cell {
  first = 0;
  count = 0;
  room = 0;
  /** How many trees the edit under way will bring. */
  incoming = 0;
  /** In `AREA_PARTS`. */
  area = 0;
  /** Whole metres under and over every root that it has had. */
  lowest = 0x7fff;
  highest = -0x8000;
  /** Whether the GPU's copy is out of date. */
  isChanged = false;
  /** Whether the edit under way will put all its trees in order afterwards. */
  awaitsSpread = false;

  constructor(
    readonly key: number,
    /** Its place in the list. */
    readonly index: number,
  ) {}
}

/** A cell is thinned as a whole, so undergrowth has cells of its own, with negative keys. */
function cellKey(column: number, row: number, isUndergrowth: boolean): number {
  const key = ((row + CELL_REACH) * 2 * CELL_REACH + column + CELL_REACH) | 0;
  return isUndergrowth ? ~key : key;
}

export function cellKeyAt(x: number, z: number, isUndergrowth = false): number {
  return cellKey(Math.floor(x / CELL_SIZE), Math.floor(z / CELL_SIZE), isUndergrowth);
}

function columnOf(key: number): number {
  return ((key < 0 ? ~key : key) % (2 * CELL_REACH)) - CELL_REACH;
}

function rowOf(key: number): number {
  return (((key < 0 ? ~key : key) / (2 * CELL_REACH)) | 0) - CELL_REACH;
}

function shortcutOf(key: number): number {
  const last = SHORTCUT_SIDE - 1;
  return 2 * ((rowOf(key) & last) * SHORTCUT_SIDE + (columnOf(key) & last)) + (key >>> 31);
}

/** The least x, y and z, and the greatest. */
export type Box = [least: Vector, greatest: Vector];

function boxAround(cells: Cell[], [originX, originZ]: number[]): Box {
  let [west, lowest, north] = [Infinity, Infinity, Infinity];
  let [east, highest, south] = [-Infinity, -Infinity, -Infinity];
  for (const cell of cells) {
    if (cell.count === 0) continue;
    west = Math.min(west, columnOf(cell.key));
    east = Math.max(east, columnOf(cell.key) + 1);
    north = Math.min(north, rowOf(cell.key));
    south = Math.max(south, rowOf(cell.key) + 1);
    lowest = Math.min(lowest, cell.lowest);
    highest = Math.max(highest, cell.highest);
  }
  return [
    [originX + west * CELL_SIZE, lowest, originZ + north * CELL_SIZE],
    [originX + east * CELL_SIZE, highest, originZ + south * CELL_SIZE],
  ];
}

const AREA = new Float32Array(1);
const AREA_BITS = new Uint32Array(AREA.buffer);

/** Writes the `Cell` struct of wgsl/forest/grid.wgsl to `words`. */
export function packCell(cell: Cell | undefined, words: Uint32Array, at: number): void {
  if (!cell?.count) return void words.fill(0, at, at + CELL_WORDS);
  AREA[0] = cell.area / AREA_PARTS;
  words[at] = cell.first;
  words[at + 1] = cell.count;
  words[at + 2] = AREA_BITS[0];
  words[at + 3] = (cell.lowest & 0xffff) | (cell.highest << 16);
}

/** Leaves a tenth to spare, and rounds up to three leading bits so that freed runs fit other cells. */
function roomFor(trees: number, least = 0): number {
  const wanted = Math.max(1.1 * trees + 1, least);
  const step = 2 ** Math.max(Math.floor(Math.log2(wanted)) - 3, 0);
  return (Math.ceil(wanted / step) * step) | 0;
}

function largerRoom({ count, incoming, room }: Cell): number {
  return roomFor(count + incoming, 1.5 * room);
}

function packedRoom({ count, incoming, room }: Cell): number {
  const trees = count + incoming;
  return trees && Math.min(roomFor(trees), trees > room ? Infinity : room);
}

/** The cells that hold trees, wherever they are, and the runs of slots that they own. */
export class Cells {
  /** A cell that was closed keeps its place, empty, until another takes it. */
  readonly list: Cell[] = [];
  /** No slot from here on is in a run. */
  end = 0;
  private readonly byKey = new Map<number, Cell>();
  /** A direct-mapped cache in front of the map: one memory read, where the map takes three. */
  private readonly shortcut = new Array<Cell | undefined>(2 * SHORTCUT_SIDE ** 2).fill(undefined);
  private readonly freePlaces: number[] = [];
  private readonly freeRuns = new Map<number, number[]>();
  private changed: Cell[] = [];
  private knownBox?: Box;

  at(column: number, row: number, isUndergrowth = false): Cell | undefined {
    const isInReach = Math.max(Math.abs(column), Math.abs(row)) < CELL_REACH;
    return isInReach ? this.byKey.get(cellKey(column, row, isUndergrowth)) : undefined;
  }

  /** The cell with `key`, made if there is none. */
  open(key: number): Cell {
    const known = this.shortcut[shortcutOf(key)];
    if (known?.key === key) return known;
    return (this.shortcut[shortcutOf(key)] = this.byKey.get(key) ?? this.create(key));
  }

  closeIfEmpty(cell: Cell): void {
    if (cell.count > 0 || this.byKey.get(cell.key) !== cell) return;
    this.byKey.delete(cell.key);
    this.shortcut[shortcutOf(cell.key)] = undefined;
    this.freePlaces.push(cell.index);
    this.freeRun(cell);
  }

  /** Marks a cell's copy on the GPU as out of date. */
  note(cell: Cell): void {
    if (!cell.isChanged) this.changed.push(cell);
    cell.isChanged = true;
    this.knownBox = undefined;
  }

  /** The cells noted since the last call. */
  takeChanged(): Cell[] {
    const { changed } = this;
    this.changed = [];
    for (const cell of changed) cell.isChanged = false;
    // A closed cell's place may have gone to another.
    return changed.map(({ index }) => this.list[index]);
  }

  /** Around every root. It is kept until a cell is noted. */
  boxFrom(origin: number[]): Box {
    return (this.knownBox ??= boxAround(this.list, origin));
  }

  /** Where `end` would be after `enlarge` on each of `cells`. */
  endAfter(cells: Cell[]): number {
    const taken = new Map<number, number>();
    return cells.map(largerRoom).reduce((end, room) => {
      const wanted = (taken.get(room) ?? 0) + 1;
      taken.set(room, wanted);
      return wanted > (this.freeRuns.get(room)?.length ?? 0) ? end + room : end;
    }, this.end);
  }

  /** Gives `cell` a run with room for its incoming trees. The old run keeps its contents for now. */
  enlarge(cell: Cell): void {
    const room = largerRoom(cell);
    this.freeRun(cell);
    cell.first = this.freeRuns.get(room)?.pop() ?? (this.end += room) - room;
    cell.room = room;
  }

  /** Where `end` would be after `pack`. */
  endIfPacked(): number {
    return this.list.reduce((end, cell) => end + packedRoom(cell), 0);
  }

  /** Lays all runs side by side, each just long enough. `move` is told where each one's trees were. */
  pack(move: (cell: Cell, from: number) => void): void {
    this.freeRuns.clear();
    this.end = 0;
    for (const cell of this.list) {
      const from = cell.first;
      cell.room = packedRoom(cell);
      cell.first = this.end;
      this.end += cell.room;
      move(cell, from);
    }
  }

  private create(key: number): Cell {
    const cell = new Cell(key, this.freePlaces.pop() ?? this.list.length);
    this.list[cell.index] = cell;
    this.byKey.set(key, cell);
    return cell;
  }

  private freeRun({ first, room }: Cell): void {
    if (room === 0) return;
    const runs = this.freeRuns.get(room) ?? [];
    runs.push(first);
    this.freeRuns.set(room, runs);
  }
}
