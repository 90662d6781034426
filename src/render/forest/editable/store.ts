import type { TreeModel } from '../../../assets/model.ts';
import { hash } from '../../../core/hash.ts';
import { sideArea, TREE_WORDS } from '../placement.ts';
import { modelOf, scaleOf } from '../traits.ts';
import type { Vector } from '../../world/camera.ts';
import { AREA_PARTS, cellKeyAt, Cells, type Box, type Cell } from './cells.ts';
import { checkIds, checkReach, originFor, type Changes, type NewTrees } from './input.ts';
import { Reservations } from './reservations.ts';
import { Slots } from './slots.ts';
import { tiltAngle } from './tilt.ts';

const TREES_PER_STEP = 4096;
// In metres: a model under this is undergrowth.
const LOWEST_TREE = 4;

/** Where a tree stands, in the store's own coordinates. */
export interface Rooting {
  position: Vector;
  tilt: number;
}

/** Trees that a host gives, in cells. An edit costs what it changes, and one that is refused changes nothing. */
export class TreeStore {
  readonly cells = new Cells();
  readonly slots = new Slots();
  models: TreeModel[] = [];
  /** Slots hold x and z from here, so that they are precise wherever the forest is. */
  origin: [x: number, z: number] = [0, 0];
  /** Of any tree that it has ever held. The tilt is in radians. */
  greatestScale = 0;
  greatestTilt = 0;
  /**
   * If set, records where each edited tree stood before its first change, by id, for motion
   * vectors.
   */
  formers?: Map<number, Rooting>;
  private readonly reservations: Reservations;
  /** By model: its side area in `AREA_PARTS`, and whether it is undergrowth. */
  private areas: number[] = [];
  private areUndergrowth: boolean[] = [];

  constructor(models: TreeModel[], mostSlots: number) {
    this.reservations = new Reservations(this.cells, this.slots, mostSlots);
    this.useModels(models);
  }

  /** Around every root. */
  get box(): Box {
    return this.cells.boxFrom(this.origin);
  }

  useModels(models: TreeModel[]): void {
    this.models = models;
    this.areas = models.map((model) => AREA_PARTS * sideArea(model));
    this.areUndergrowth = models.map(({ height }) => height < LOWEST_TREE);
  }

  /** The short steps that add `trees`, to be run in order with no edit between; they fill `ids`. */
  adding({ positions, traitsOf, tilts }: NewTrees): { ids: Uint32Array; steps: (() => void)[] } {
    const { slots } = this;
    const ids = new Uint32Array(positions.length / 3);
    const origin = slots.ids.count > 0 ? this.origin : originFor(positions);
    checkReach(positions, origin);
    slots.ids.checkRoom(ids.length);
    this.origin = origin;
    const traits = new Int32Array(ids.length);
    const targets = new Array<Cell>(ids.length);
    let enlarged: Cell[] = [];

    const stepCount = Math.ceil(ids.length / TREES_PER_STEP);
    const inSteps = (
      length: () => number,
      run: (from: number, to: number) => void,
    ): (() => void)[] =>
      Array.from({ length: stepCount }, (_, step) => () => {
        const share = Math.ceil(length() / stepCount);
        run(step * share, Math.min((step + 1) * share, length()));
      });
    const count = (): number => ids.length;
    const steps = [
      ...inSteps(count, (from, to) => {
        for (let i = from; i < to; i++) traits[i] = traitsOf(i);
        this.findCells(positions, traits, targets, from, to);
      }),
      () => (enlarged = this.reservations.makeRoom()),
      ...inSteps(count, (from, to) => {
        for (let i = from; i < to; i++) {
          const slot = this.enter(targets[i], (ids[i] = slots.ids.create()));
          this.describe(targets[i], slot, traits[i], tilts ? tilts[i] : 0);
          this.place(targets[i], slot, positions, i);
        }
      }),
      ...inSteps(
        () => enlarged.length,
        (from, to) => enlarged.slice(from, to).forEach((cell) => slots.spread(cell)),
      ),
    ];
    return { ids, steps };
  }

  change(ids: ArrayLike<number>, changes: Changes): void {
    const { slots, cells } = this;
    checkIds(ids, slots.ids, changes.positions && changes.positions.length / 3);
    const { positions = this.positionsOf(ids), traitsOf, tilts } = changes;
    checkReach(positions, this.origin);
    // A loop for each look-up, so that the processor waits for many cache misses at once.
    const count = ids.length;
    const oldKeys = new Int32Array(count);
    const traits = new Int32Array(count);
    const targets = new Array<Cell>(count);
    for (let i = 0; i < count; i++) {
      const slot = slots.ids.slotOf(ids[i]);
      oldKeys[i] = this.keyIn(slot);
      traits[i] = traitsOf ? traitsOf(i, slots.traitsIn(slot)) : slots.traitsIn(slot);
    }
    for (let i = 0; i < count; i++) targets[i] = cells.open(this.keyOf(positions, i, traits[i]));
    for (let i = 0; i < count; i++)
      if (targets[i].key !== oldKeys[i]) this.reservations.expect(targets[i]);
    const enlarged = this.reservations.makeRoom();
    const left: Cell[] = [];
    for (let i = 0; i < count; i++) {
      let slot = slots.ids.slotOf(ids[i]);
      const tilt = tilts ? tilts[i] : this.greatestTilt && slots.tilts[slot];
      if (this.formers && !this.formers.has(ids[i])) this.formers.set(ids[i], this.rootingIn(slot));
      if (this.keyIn(slot) === targets[i].key) {
        targets[i].area -= this.areaOf(slots.traitsIn(slot));
        if (traitsOf) this.cells.note(targets[i]);
      } else {
        left.push(this.leave(slot));
        slot = this.enter(targets[i], ids[i]);
      }
      this.describe(targets[i], slot, traits[i], tilt);
      this.place(targets[i], slot, positions, i);
    }
    for (const cell of enlarged) slots.spread(cell);
    for (const cell of left) cells.closeIfEmpty(cell);
  }

  /** Passes over ids that it does not have. */
  remove(ids: ArrayLike<number>): void {
    const known = this.slots.ids;
    for (let i = 0; i < ids.length; i++) {
      if (!known.has(ids[i])) continue;
      this.cells.closeIfEmpty(this.leave(known.slotOf(ids[i])));
      known.free(ids[i]);
    }
  }

  rootingIn(slot: number): Rooting {
    const { floats, tilts } = this.slots;
    const at = slot * TREE_WORDS;
    return { position: [floats[at], floats[at + 1], floats[at + 2]], tilt: tilts[slot] };
  }

  private positionsOf(ids: ArrayLike<number>): number[] {
    const [originX, originZ] = this.origin;
    return Array.from(ids).flatMap((id) => {
      const [x, y, z] = this.rootingIn(this.slots.ids.slotOf(id)).position;
      return [originX + x, y, originZ + z];
    });
  }

  /** Rounded as the slot will be, since the GPU finds a cell by its first tree. */
  private keyOf(positions: ArrayLike<number>, i: number, traits: number): number {
    const { origin } = this;
    return cellKeyAt(
      Math.fround(positions[3 * i] - origin[0]),
      Math.fround(positions[3 * i + 2] - origin[1]),
      this.areUndergrowth[modelOf(traits)],
    );
  }

  private keyIn(slot: number): number {
    const { floats } = this.slots;
    return cellKeyAt(
      floats[slot * TREE_WORDS],
      floats[slot * TREE_WORDS + 2],
      this.areUndergrowth[modelOf(this.slots.traitsIn(slot))],
    );
  }

  private findCells(
    positions: ArrayLike<number>,
    traits: Int32Array,
    targets: Cell[],
    from: number,
    to: number,
  ): void {
    let cell: Cell | undefined;
    for (let i = from; i < to; i++) {
      const key = this.keyOf(positions, i, traits[i]);
      // Trees that are listed together mostly stand together.
      if (cell?.key !== key) cell = this.cells.open(key);
      targets[i] = this.reservations.expect(cell);
    }
  }

  /**
   * Adds a tree. It may swap into the cell's first quarter, so that thinning keeps a uniform
   * sample.
   */
  private enter(cell: Cell, id: number): number {
    const last = cell.first + cell.count++;
    let slot = last;
    if (!cell.awaitsSpread) {
      const drawn = (hash(cell.key, id) >>> 1) % cell.count;
      if (4 * drawn < cell.count) this.slots.copy((slot = cell.first + drawn), last);
    }
    this.slots.assign(slot, id);
    this.cells.note(cell);
    return slot;
  }

  private describe(cell: Cell, slot: number, traits: number, tilt: number): void {
    this.slots.describe(slot, traits, tilt);
    cell.area += this.areaOf(traits);
    if (scaleOf(traits) > this.greatestScale) this.greatestScale = scaleOf(traits);
    if (tilt !== 0) this.greatestTilt = Math.max(this.greatestTilt, tiltAngle(tilt));
  }

  private leave(slot: number): Cell {
    const cell = this.cells.open(this.keyIn(slot));
    cell.area -= this.areaOf(this.slots.traitsIn(slot));
    this.slots.copy(cell.first + --cell.count, slot);
    this.cells.note(cell);
    return cell;
  }

  private place(cell: Cell, slot: number, positions: ArrayLike<number>, i: number): void {
    const y = Math.fround(positions[3 * i + 1]);
    this.slots.place(
      slot,
      positions[3 * i] - this.origin[0],
      y,
      positions[3 * i + 2] - this.origin[1],
    );
    if (y >= cell.lowest && y <= cell.highest) return;
    cell.lowest = Math.min(cell.lowest, Math.floor(y)) | 0;
    cell.highest = Math.max(cell.highest, Math.ceil(y)) | 0;
    this.cells.note(cell);
  }

  private areaOf(traits: number): number {
    const scale = scaleOf(traits);
    return Math.ceil(this.areas[modelOf(traits)] * scale * scale) | 0;
  }
}
