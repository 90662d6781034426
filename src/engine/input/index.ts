import type { Performer } from '../performer.ts';
import { followKeys } from './keyboard.ts';
import { followPointer } from './pointer.ts';

export interface Played {
  element: HTMLElement;
  /** Where keys are listened for, if not on the element. */
  keysFrom?: EventTarget;
}

/** Lets pointers and keys play the forest, until `signal` aborts. */
export function followInput(
  { element, keysFrom }: Played,
  performer: Performer,
  signal: AbortSignal,
): void {
  followPointer(element, performer, signal);
  followKeys(keysFrom ?? element, performer, signal);
  if (keysFrom || element.hasAttribute('tabindex')) return;
  element.tabIndex = 0;
  signal.addEventListener('abort', () => element.removeAttribute('tabindex'));
}
