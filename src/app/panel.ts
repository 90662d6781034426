import GUI, { type Controller } from 'lil-gui';
import {
  listSettings,
  listSpecies,
  resolveScene,
  type Engine,
  type Scene,
  type SceneInput,
  type Setting,
  type Species,
} from '../index.ts';
import { changeAt, gatherEdits, valueAt } from './edits.ts';
import { formatName } from './format.ts';
import { clearProblem, showProblem } from './messages.ts';
import './styles/panel.css';

type Holder = { value: unknown };

/** A slider's pixel would move a value by more than half itself over a range this much wider. */
const WIDEST_SLIDER = 250;

function powerOfTenBelow(value: number): number {
  return Number(`1e${Math.floor(Math.log10(value))}`);
}

function addNumber(
  folder: GUI,
  holder: Holder,
  { min, max, step }: Setting & { kind: 'number' },
  usual: number,
): Controller {
  const field = folder.add(holder, 'value');
  const size = Math.max(Math.abs(usual), step ?? 0);
  if ((size > 0 && max - min > WIDEST_SLIDER * size) || max >= 1e6)
    return step ? field.step(step) : field;
  // lil-gui counts steps from the minimum, so the ends move inward to round numbers.
  const notch = step ?? powerOfTenBelow((max - min) / 300);
  const end = (notches: number): number => Number((notches * notch).toPrecision(12));
  return field
    .min(end(Math.ceil(min / notch - 1e-9)))
    .max(end(Math.floor(max / notch + 1e-9)))
    .step(notch);
}

function nameOf(species: Species): string | undefined {
  if (typeof species === 'string') return species;
  return 'name' in species ? species.name : undefined;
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
    for (const setting of listSettings()) {
      if (setting.path.join('.') === 'forest.species') this.addSpecies(setting);
      else if (setting.kind !== 'data') this.addSetting(setting);
    }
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
        return addNumber(folder, holder, setting, holder.value as number);
      case 'choice':
        return folder.add(holder, 'value', [...setting.options]);
      case 'colour':
        return folder.addColor(holder, 'value');
      default:
        return folder.add(holder, 'value');
    }
  }

  /** A tick box for each built-in species. Species of the user's own stay as they are. */
  private addSpecies({ path }: Setting): void {
    const folder = this.folder(path).open();
    const boxes = listSpecies().map((name) => {
      const controller = folder.add({ value: false }, 'value').name(formatName(name));
      const read = (scene: Scene): boolean => scene.forest.species.map(nameOf).includes(name);
      this.controls.push({ controller, read });
      return { name, controller };
    });
    folder.onChange(() => {
      const planted = this.engine.scene.forest.species;
      const own = planted.filter((species) => !nameOf(species));
      const ticked = boxes
        .filter(({ controller }) => controller.getValue())
        .map(({ name }) => planted.find((species) => nameOf(species) === name) ?? name);
      this.edits.add(changeAt(path, [...ticked, ...own]));
    });
  }

  private showScene(): void {
    const { scene } = this.engine;
    for (const { controller, read } of this.controls) {
      (controller.object as Holder).value = read(scene);
      controller.updateDisplay();
    }
  }
}

export function buildPanel(engine: Engine, container: HTMLElement, startScene: SceneInput): void {
  const root = new GUI({ container, title: 'Settings' });
  new Panel(engine, root);
  const reset = (): void => void engine.setScene(startScene).catch(showProblem);
  root.add({ reset }, 'reset').name('Reset all settings');
}
