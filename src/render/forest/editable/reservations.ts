import { SwaywoodError } from '../../../core/errors.ts';
import type { Cell, Cells } from './cells.ts';
import type { Slots } from './slots.ts';
import { clamp } from '../../../scene/easing.ts';

const GROWTH = 1.25;
/**
 * Compact only if that frees as much as growing would. Otherwise it would run on every few edits.
 */
const WORTH_PACKING = 1 / GROWTH;

/** Counts the trees that an edit brings to each cell, and finds slots for all of them or for none. */
export class Reservations {
  /** The cells that the edit under way brings trees to. */
  private awaiting: Cell[] = [];

  constructor(
    private readonly cells: Cells,
    private readonly slots: Slots,
    private readonly mostSlots: number,
  ) {}

  expect(cell: Cell): Cell {
    if (cell.incoming++ === 0) this.awaiting.push(cell);
    return cell;
  }

  /** Gives a longer run to each cell that its incoming trees would overflow, and returns those. */
  makeRoom(): Cell[] {
    const { cells, slots, awaiting, mostSlots } = this;
    this.awaiting = [];
    const full = awaiting.filter(({ count, incoming, room }) => count + incoming > room);
    const end = cells.endAfter(full);
    // Before the buffer grows is the time to close the gaps between runs.
    const packedEnd = end > slots.capacity ? cells.endIfPacked() : end;
    if (packedEnd > mostSlots) this.refuseIncoming(awaiting, packedEnd);
    if (end > mostSlots || packedEnd < WORTH_PACKING * end) {
      cells.pack(slots.relocate(this.capacityFor(packedEnd), mostSlots));
    } else {
      if (end > slots.capacity) slots.resize(this.capacityFor(end), mostSlots);
      for (const cell of full) {
        const from = cell.first;
        cells.enlarge(cell);
        for (let i = 0; i < cell.count; i++) slots.copy(from + i, cell.first + i);
        cells.note(cell);
      }
    }
    for (const cell of awaiting) cell.incoming = 0;
    for (const cell of full) cell.awaitsSpread = true;
    return full;
  }

  private capacityFor(end: number): number {
    return clamp(Math.ceil(GROWTH * end), this.slots.capacity, this.mostSlots);
  }

  private refuseIncoming(awaiting: Cell[], slotsNeeded: number): never {
    const wanted = awaiting.reduce((sum, { incoming }) => sum + incoming, this.slots.ids.count);
    for (const cell of awaiting) {
      cell.incoming = 0;
      this.cells.closeIfEmpty(cell);
    }
    const message = `This GPU has room for about ${Math.floor((wanted * this.mostSlots) / slotsNeeded)} such trees, not ${wanted}. Give fewer, or a device with a higher maxStorageBufferBindingSize.`;
    throw new SwaywoodError('forest-too-large', message);
  }
}
