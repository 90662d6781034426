import { messageOf, SwaywoodError } from '../errors.ts';
import { byId } from './dom.ts';

const SHOWN_MS = 12_000;

interface Action {
  name: string;
  run: () => void;
}

/** Shows `text` above the controls for a while. */
export function showMessage(text: string, action?: Action): HTMLElement {
  const note = Object.assign(document.createElement('p'), { className: 'note', textContent: text });
  const addButton = (name: string, run?: () => void): HTMLElement => {
    const button = Object.assign(document.createElement('button'), { textContent: name });
    button.addEventListener('click', () => {
      note.remove();
      run?.();
    });
    return note.appendChild(button);
  };
  if (action) addButton(action.name, action.run);
  addButton('×').ariaLabel = 'Dismiss';
  setTimeout(() => note.remove(), SHOWN_MS);
  return byId('messages').appendChild(note);
}

export function describeError(error: unknown): string {
  // Anything but a refusal is a bug, whose stack is worth having.
  if (!(error instanceof SwaywoodError) && typeof error !== 'string') console.error(error);
  return messageOf(error);
}

/** Shows why something was refused, in place of the last such message. */
export function showProblem(error: unknown, lead?: string): void {
  clearProblem();
  const note = showMessage([lead, describeError(error)].join(' ').trim());
  note.classList.add('problem');
  note.role = 'alert';
}

export function clearProblem(): void {
  byId('messages').querySelector('.problem')?.remove();
}

/** Covers the page with the reason why there can be no picture. */
export function showFailure(error: unknown): void {
  document.body.dataset.state = 'failed';
  byId('cover-text').textContent = describeError(error);
}
