import { saveScene, type Engine } from '../index.ts';
import { showProblem } from './messages.ts';
import { putOnShelf, type Label, type Shelved } from './shelf.ts';
import { titleOf } from './songs.ts';

const DELAY_MS = 400;
/** A gesture that never rests is saved this often. */
const LONGEST_DELAY_MS = 10_000;

/** The piece that this tab is working on. Its history entry keeps that through a reload. */
export function ownLabel(labels: Label[]): Label | undefined {
  return labels.find(({ id }) => id === (history.state as { work?: string } | null)?.work);
}

/**
 * Keeps the work in the browser as it changes. Each tab, and each scene that is opened, gets a place
 * of its own at its first change, so nothing is ever written over other work. It dispatches `change`.
 */
export class Autosave extends EventTarget {
  private last?: Shelved;
  private timer?: number;
  private dueBy = Infinity;
  private writing = Promise.resolve();
  private isMoving = false;
  private hasWarned = false;

  constructor(
    private readonly engine: Engine,
    private place?: string,
  ) {
    super();
    this.last = this.work();
    for (const name of ['scene', 'performance', 'song'] as const)
      engine.on(name, () => this.plan());
    document.addEventListener('visibilitychange', () => this.flush());
    addEventListener('beforeunload', () => this.flush());
  }

  get id(): string | undefined {
    return this.place;
  }

  /** Puts the work away, lets `open` replace it, and goes on in another place. */
  async moveOn(
    open: () => Promise<void>,
    { id, isLink }: { id?: string; isLink?: boolean } = {},
  ): Promise<void> {
    await this.engine.settled();
    this.flush();
    this.isMoving = true;
    await open().finally(() => (this.isMoving = false));
    this.place = id;
    // A link stays in the address, and needs no place, until it is changed.
    this.last = isLink ? this.work() : undefined;
    this.save();
    this.dispatchEvent(new Event('change'));
  }

  private work(): Shelved {
    const { song } = this.engine;
    return { scene: saveScene(this.engine), song: song instanceof File ? song : undefined };
  }

  private plan(): void {
    if (this.isMoving) return;
    clearTimeout(this.timer);
    this.dueBy = Math.min(this.dueBy, performance.now() + LONGEST_DELAY_MS);
    const delay = Math.min(DELAY_MS, this.dueBy - performance.now());
    this.timer = window.setTimeout(() => this.save(), delay);
  }

  private flush(): void {
    if (this.dueBy < Infinity) this.save();
  }

  private save(): void {
    clearTimeout(this.timer);
    this.dueBy = Infinity;
    const work = this.work();
    if (work.scene === this.last?.scene && work.song === this.last.song) return;
    this.last = work;
    const id = (this.place ??= crypto.randomUUID());
    const title = titleOf(this.engine);
    history.replaceState({ work: id }, '', location.pathname + location.search);
    this.writing = this.writing
      .then(() => putOnShelf(id, title, work))
      .then(
        () => void this.dispatchEvent(new Event('change')),
        (error) => this.warn(error),
      );
  }

  private warn(cause: unknown): void {
    if (this.hasWarned) return;
    this.hasWarned = true;
    const reason = cause instanceof Error ? cause.name : 'an unknown error';
    showProblem(
      `This browser could not keep all of your work (${reason}). Save the scene as a file before you leave.`,
    );
  }
}
