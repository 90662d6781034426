/** Calls listeners by event name. `Events` maps each name to its listeners' arguments. */
export class Emitter<Events extends Record<keyof Events, unknown[]>> {
  private readonly target = new EventTarget();

  /** All listeners are dropped when `signal` aborts. */
  constructor(private readonly signal: AbortSignal) {}

  /** Listens until the returned function is called. */
  on<Name extends keyof Events & string>(
    name: Name,
    listener: (...details: Events[Name]) => void,
  ): () => void {
    const handle = (event: Event): void => listener(...(event as CustomEvent<Events[Name]>).detail);
    this.target.addEventListener(name, handle, { signal: this.signal });
    return () => this.target.removeEventListener(name, handle);
  }

  /** A listener that throws is reported by the platform, and stops neither caller nor others. */
  emit<Name extends keyof Events & string>(name: Name, ...detail: Events[Name]): void {
    this.target.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
