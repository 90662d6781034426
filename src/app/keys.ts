/** What each key does, by its lower-case `KeyboardEvent.key`, after `ctrl+` or `ctrl+shift+`. */
export type Shortcuts = Record<string, () => void>;

/** Whether the focused control has its own use for this key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (document.querySelector('dialog:modal')) return true;
  if (key === 'Escape') return document.querySelector(':popover-open') !== null;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('textarea, [type=text], [type=number]')) return true;
  if (key === 'Backspace') return target.matches('.cue');
  if (key === ' ') return target.matches('button, select, [type=checkbox], [type=color]');
  // The position slider's own steps are a hundredth of the song; the shortcut's are even.
  return key.startsWith('Arrow') && target.matches('select, input:not(#seek), [role=tab], .cue');
}

export function bindKeys(shortcuts: Shortcuts): void {
  const onKey = (event: KeyboardEvent): void => {
    const held = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? 'shift+' : ''}` : '';
    const name = held + event.key.toLowerCase();
    const action = shortcuts[name] as Shortcuts[string] | undefined;
    // No field has a use for Ctrl+S, which would otherwise save the page.
    if (!action || event.altKey || (isTaken(event) && name !== 'ctrl+s')) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith('Arrow')) action();
  };
  // The panel's controls stop key presses from bubbling.
  addEventListener('keydown', onKey, { capture: true });
  // A button that kept the focus after a click would take Space for itself.
  addEventListener('click', ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest('button')?.blur();
  });
  // So would a list, and the arrows too. Whoever came to it by key keeps it.
  let pressed: HTMLElement | null = null;
  addEventListener(
    'pointerdown',
    ({ target }) => (pressed = (target as Element).closest('select')),
  );
  addEventListener('change', ({ target }) => {
    if (target === pressed) pressed?.blur();
    pressed = null;
  });
}
