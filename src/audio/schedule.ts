// Within this many stretches, the exact analysis reaches the playhead soon enough by itself.
const NEAR_STRETCHES = 2;

export interface Job {
  stretch: number;
  /** Whether it goes on from all earlier analysis, or is a stand-in after a far seek. */
  isExact: boolean;
  /** Its hops are `[from, to)`. */
  from: number;
  to: number;
}

/** Which stretch of a song to analyse next: the playhead's first, then all of them in order. */
export class Schedule {
  /** The hop being played. */
  playhead = 0;
  private exactStretches = 0;
  /** Stretches that hold levels, if only from earlier settings. */
  private readonly filled = new Set<number>();
  private readonly provisional = new Set<number>();

  constructor(
    private readonly hopCount: number,
    readonly stretchHops: number,
  ) {}

  /** The hops before this one are final. */
  get exactHops(): number {
    return Math.min(this.exactStretches * this.stretchHops, this.hopCount);
  }

  isFilled(hop: number): boolean {
    return this.filled.has(Math.floor(hop / this.stretchHops));
  }

  restart(keepsLevels: boolean): void {
    this.exactStretches = 0;
    this.provisional.clear();
    if (!keepsLevels) this.filled.clear();
  }

  next(): Job {
    const playing = Math.floor(this.playhead / this.stretchHops);
    const urgent = [playing, playing + 1].find(
      (stretch) => stretch * this.stretchHops < this.hopCount && !this.provisional.has(stretch),
    );
    const isExact = urgent === undefined || playing < this.exactStretches + NEAR_STRETCHES;
    const stretch = isExact ? this.exactStretches : urgent;
    const from = stretch * this.stretchHops;
    return { stretch, isExact, from, to: Math.min(from + this.stretchHops, this.hopCount) };
  }

  finish(stretch: number, isExact: boolean): void {
    this.filled.add(stretch);
    if (isExact) this.exactStretches = stretch + 1;
    else this.provisional.add(stretch);
  }
}
