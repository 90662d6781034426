import GUI, { type Controller } from 'lil-gui';
import { mergeScenes, resolveScene, type Engine, type Scene, type Setting } from '../../index.ts';
import { listSettings } from '../../settings.ts';
import { changeAt, gatherEdits, valueAt } from '../edits.ts';
import { formatName } from '../format.ts';
import { clearProblem, showProblem } from '../messages.ts';
import type { EditorParts } from './editor.ts';
import { sliderFor } from './form.ts';
import { readAsTyped } from './typed-number.ts';

type Holder = { value: unknown };

function addNumber(folder: GUI, holder: Holder, setting: Setting & { kind: 'number' }): Controller {
  const slider = sliderFor(setting, holder.value as number);
  const controller = folder.add(
    holder,
    'value',
    slider?.min,
    slider?.max,
    slider?.step ?? setting.step,
  );
  readAsTyped(controller, setting.step === 1);
  return controller;
}

/** A control for every setting that the schema lists. */
class Panel {
  private readonly folders = new Map<string, GUI>();
  private readonly controls: { controller: Controller; read: (scene: Scene) => unknown }[] = [];
  private readonly defaults = resolveScene();
  private readonly edits = gatherEdits(
    (changes) => this.engine.update(changes).then(clearProblem, showProblem),
    () => this.showScene(),
  );

  constructor(
    private readonly engine: Engine,
    root: GUI,
  ) {
    this.folders.set('', root);
    for (const setting of listSettings()) if (setting.kind !== 'data') this.addSetting(setting);
    engine.on('scene', () => this.edits.busy || this.showScene());
    this.showScene();
  }

  private folder(path: string[]): GUI {
    const key = path.join('.');
    const folder =
      this.folders.get(key) ??
      this.folder(path.slice(0, -1))
        .addFolder(formatName(path[path.length - 1]))
        .close();
    this.folders.set(key, folder);
    return folder;
  }

  private addSetting(setting: Setting): void {
    const { path, description } = setting;
    const controller = this.createController(setting);
    const unit = setting.kind === 'number' && setting.unit ? ` (${setting.unit})` : '';
    controller.name(formatName(path[path.length - 1]) + unit);
    controller.domElement.title = description;
    controller.domElement.dataset.setting = path.join('.');
    const edit = (value: unknown): void => this.edits.add(changeAt(path, value));
    // A slider shows its effect as it moves; half-typed numbers are not worth a new forest.
    const isTyped =
      setting.kind === 'number' && !controller.domElement.querySelector('.lil-slider');
    if (isTyped) controller.onFinishChange(edit);
    else controller.onChange(edit);
    this.controls.push({ controller, read: (scene) => valueAt(scene, path) });
  }

  private createController(setting: Setting): Controller {
    const folder = this.folder(setting.path.slice(0, -1));
    const holder = { value: valueAt(this.defaults, setting.path) };
    switch (setting.kind) {
      case 'number':
        return addNumber(folder, holder, setting);
      case 'choice':
        return folder.add(holder, 'value', [...setting.options]);
      case 'colour':
        return folder.addColor(holder, 'value');
      default:
        return folder.add(holder, 'value');
    }
  }

  private showScene(): void {
    const { scene } = this.engine;
    for (const { controller, read } of this.controls) {
      (controller.object as Holder).value = read(scene);
      controller.updateDisplay();
    }
  }
}

export function buildSettings(container: HTMLElement, { engine, startScene }: EditorParts): void {
  const root = new GUI({ container, title: 'Settings' });
  new Panel(engine, root);
  const reset = (): void => {
    // This tab does not show the trees, and an imported one may exist nowhere else.
    const trees = { forest: { species: engine.settings.forest?.species } };
    engine.setScene(mergeScenes(startScene, trees)).catch(showProblem);
  };
  root.add({ reset }, 'reset').name('Reset all settings');
}
