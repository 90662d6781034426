import { listSettings, type Engine, type SceneInput } from '../index.ts';
import { byId } from './dom.ts';
import { changeAt } from './edits.ts';
import { formatName } from './format.ts';
import type { Shortcuts } from './keys.ts';
import { showProblem } from './messages.ts';

/** A list of a setting's choices. Returns what moves it on to the next one. */
function mountPicker(
  engine: Engine,
  id: string,
  path: string[],
  shown: () => string,
  toSetting = (index: number): number => index,
): () => void {
  const picker = byId<HTMLSelectElement>(id);
  const setting = listSettings().find((listed) => listed.path.join() === path.join());
  const choices = setting?.kind === 'choice' ? setting.options : [];
  picker.append(...choices.map((choice) => new Option(formatName(choice), choice)));
  let last = '';
  const show = (): void => void (picker.value = last = shown());
  const choose = (index: number): void =>
    void engine
      .update(changeAt(path, choices.at(toSetting(index) % choices.length)))
      .then(show, (error) => {
        picker.value = last;
        showProblem(error);
      });
  show();
  for (const name of ['scene', 'frame'] as const) engine.on(name, () => shown() === last || show());
  picker.addEventListener('change', () => choose(picker.selectedIndex));
  return () => choose(picker.selectedIndex + 1);
}

function mountPickers(engine: Engine): Shortcuts {
  // The setting is the look at the song's start; the picker has the one that gates have led to.
  const atStart = (index: number): number => index - engine.state.gatesPassed;
  return {
    l: mountPicker(engine, 'look', ['look'], () => engine.state.look, atStart),
    c: mountPicker(engine, 'camera', ['camera', 'mode'], () => engine.state.mode),
  };
}

function mountPanelButton(engine: Engine, startScene: SceneInput): Shortcuts {
  const panel = byId('panel');
  const button = byId('show-panel');
  let built: Promise<void> | undefined;
  const setOpen = (open: boolean): void => {
    if (!open && panel.contains(document.activeElement)) button.focus();
    panel.hidden = !open;
    button.ariaExpanded = String(open);
    if (!open) return;
    built ??= import('./panel.ts')
      .then(({ buildPanel }) => buildPanel(engine, panel, startScene))
      .catch(showProblem);
  };
  const toggle = (): void => setOpen(Boolean(panel.hidden));
  button.addEventListener('click', toggle);
  return { g: toggle, escape: () => setOpen(false) };
}

/** The pickers of look and camera, and the panel, whose code is fetched when it is first opened. */
export function mountSettings(engine: Engine, startScene: SceneInput): Shortcuts {
  return { ...mountPickers(engine), ...mountPanelButton(engine, startScene) };
}
