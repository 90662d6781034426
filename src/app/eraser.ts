import type { Engine, Performance } from '../index.ts';
import { byId } from './dom.ts';
import { formatTime } from './format.ts';
import type { Shortcuts } from './keys.ts';
import { showMessage } from './messages.ts';

const MARKS_DELAY_MS = 200;
// Marks nearer to each other than one part in this many of the song are one.
const MARK_PLACES = 500;

function timesOf({ waves, swipes, holds, steers, orbit, flight }: Performance): number[] {
  return [waves, swipes, holds, steers, orbit, flight].flat().map(({ time }) => time);
}

/** Dots under the waveform wherever something was played. */
function mountMarks(engine: Engine, button: HTMLElement): void {
  let timer: number | undefined;
  const show = (): void => {
    const times = timesOf(engine.performance);
    const places = new Set(times.map((time) => Math.round((MARK_PLACES * time) / engine.duration)));
    const dots = [...places].filter((place) => place <= MARK_PLACES);
    byId('marks').setAttribute('d', dots.map((place) => `M${place / MARK_PLACES} 1h0`).join(''));
    button.hidden = times.length === 0;
  };
  show();
  engine.on('song', show);
  // A gesture records on every frame; the marks wait for it to end.
  engine.on('performance', () => {
    clearTimeout(timer);
    timer = window.setTimeout(show, MARKS_DELAY_MS);
  });
}

/** The form that erases a range of the performance, which is the whole song until changed. */
export function mountEraser(engine: Engine): Shortcuts {
  const [form, button] = [byId('eraser'), byId('show-eraser')];
  const [from, to] = ['erase-from', 'erase-to'].map((id) => byId<HTMLInputElement>(id));
  form.addEventListener('beforetoggle', ({ newState }) => {
    if (newState !== 'open') return;
    from.valueAsNumber = 0;
    to.valueAsNumber = Math.ceil(engine.duration || engine.time);
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const range = [from.valueAsNumber, to.valueAsNumber].sort((a, b) => a - b);
    const before = engine.performance;
    engine.erase(range[0], range[1]);
    form.hidePopover();
    showMessage(`Erased what you played from ${range.map(formatTime).join(' to ')}.`, {
      name: 'Undo',
      run: () => engine.setPerformance(before),
    });
  });
  mountMarks(engine, button);
  return { backspace: () => button.hidden || form.togglePopover() };
}
