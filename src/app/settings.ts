import { listSettings, type Engine, type Scene, type SceneInput } from '../index.ts';
import { byId } from './dom.ts';
import { formatName } from './format.ts';
import type { Shortcuts } from './keys.ts';
import { showProblem } from './messages.ts';

function mountLookPicker(engine: Engine): Shortcuts {
  const picker = byId<HTMLSelectElement>('look');
  const setting = listSettings().find(({ path }) => path.join() === 'look');
  const looks = setting?.kind === 'choice' ? setting.options : [];
  picker.append(...looks.map((look) => new Option(formatName(look), look)));
  const show = (): void => void (picker.value = engine.scene.look);
  const choose = (look: string): void =>
    void engine
      .update({ look: look as Scene['look'] })
      .catch(showProblem)
      .finally(show);
  show();
  engine.on('scene', show);
  picker.addEventListener('change', () => choose(picker.value));
  return { l: () => choose(looks[(picker.selectedIndex + 1) % looks.length]) };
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

/** The look picker, and the panel, whose code is fetched when it is first opened. */
export function mountSettings(engine: Engine, startScene: SceneInput): Shortcuts {
  return { ...mountLookPicker(engine), ...mountPanelButton(engine, startScene) };
}
