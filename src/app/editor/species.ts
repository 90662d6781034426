import { drawTree, recipeOf } from '../../index.ts';
import type { LoadedTree, Portrait, Recipe, SettingInfo, Species } from '../../index.ts';
import { isSame } from '../../scene/plain.ts';
import { DEFAULT_BARK, DEFAULT_HEIGHT, DEFAULT_LEAF } from '../../scene/tree-defaults.ts';
import { make } from '../dom.ts';
import { formatCount } from '../format.ts';
import { showProblem } from '../messages.ts';
import type { SpeciesDraft } from '../species.ts';
import { actions, button, Form } from './form.ts';
import { RulesEditor } from './rules.ts';

const PREVIEW_PIXELS = 520;
/** Growing a tree holds up the page, so it waits for a pause in the typing. */
const PAUSE_MS = 250;
/** Stands for a model's many colours, until one is chosen in their place. */
const OWN_COLOURS = '#808080';

type Entry = Exclude<Species, string>;
type Rows = Record<string, [name: string, info: SettingInfo]>;

const slider = (
  min: number,
  max: number,
  step: number,
  description: string,
  unit?: string,
): SettingInfo => ({ kind: 'number', min, max, step, unit, description });

const PLANTING: Rows = {
  share: ['Share', slider(0, 10, 0.1, 'Its weight among the species.')],
  height: ['Height', slider(1, 25, 0.1, 'How tall it stands. Type up to 100.', 'm')],
  leafColour: ['Leaves', { kind: 'colour', description: 'The colour of its leaves.' }],
  barkColour: ['Bark', { kind: 'colour', description: 'The colour of its bark.' }],
};
const GROWING: Rows = {
  steps: ['Steps', slider(0, 12, 1, 'How many times the rules are applied.')],
  angle: ['Angle', slider(0, 180, 1, 'How far a turn without a parameter goes.', '°')],
  leafSize: ['Leaf size', slider(0, 1, 0.01, 'Above 0, leaves grow on the twigs.', 'm')],
  crookedness: ['Crooked', slider(0, 30, 0.5, 'How far each segment may stray.', '°')],
  susceptibility: ['Droop', slider(-0.5, 0.5, 0.01, 'How strongly branches bend to the tropism.')],
  seed: ['Seed', slider(0, 100, 1, 'Chooses among random outcomes.')],
  randomRoll: ['Random roll', { kind: 'flag', description: 'Gives flat plants depth.' }],
};

export function showPortrait(canvas: HTMLCanvasElement, { data, size }: Portrait): void {
  canvas.width = canvas.height = size;
  canvas
    .getContext('2d', { willReadFrequently: true })
    ?.putImageData(new ImageData(data, size), 0, 0);
}

function asEntry(species: Species): Entry {
  if (typeof species !== 'string') return species;
  const { share, variants, seed } = recipeOf(species);
  return { name: species, share, variants, seed };
}

/** The value that the tree is grown with; of a list of colours, the first. */
function valueOf(entry: Entry, key: string): unknown {
  const whole = ('mesh' in entry ? entry : recipeOf(entry)) as Record<string, unknown>;
  const usual: Record<string, unknown> = {
    height: DEFAULT_HEIGHT,
    barkColour: DEFAULT_BARK,
    leafColour: DEFAULT_LEAF,
  };
  if ('mesh' in entry) return whole[key] ?? OWN_COLOURS;
  return [whole[key] ?? usual[key]].flat()[0];
}

/** The controls of one species. An edit goes to the forest only once it has grown a tree here. */
export function speciesControls(
  outer: Form,
  read: () => Species,
  index: number,
  species: SpeciesDraft,
): Node[] {
  const form = new Form();
  const picture = make('canvas', { role: 'img', ariaLabel: 'Preview of the tree' });
  const caption = make('figcaption');
  let planted = read();
  let entry = asEntry(planted);
  let timer: number | undefined;
  const rules = new RulesEditor(form, () => entry as Recipe, edit);

  async function grow(plants: boolean): Promise<void> {
    const grown = entry;
    const portrait = await drawTree(grown, PREVIEW_PIXELS);
    if (grown !== entry) return;
    showPortrait(picture, portrait);
    caption.textContent = `${formatCount(portrait.triangles)} triangles`;
    rules.showFault(undefined);
    // Another row may have been opened meanwhile, or this one removed.
    const { entries } = species;
    if (plants && isSame(entries[index], planted))
      species.set(entries.with(index, (planted = grown)));
  }
  const regrow = (plants: boolean): void =>
    void grow(plants).catch((error) => rules.showFault(error));

  function edit(changes: Partial<Entry>): void {
    entry = { ...entry, ...changes } as Entry;
    form.refresh();
    clearTimeout(timer);
    timer = window.setTimeout(() => regrow(true), PAUSE_MS);
  }

  outer.follow(read, (current) => {
    if (isSame(current, planted)) return;
    entry = asEntry((planted = current));
    form.refresh();
    regrow(false);
  });
  regrow(false);

  const rows = (table: Rows): HTMLElement[] =>
    Object.entries(table).map(([key, [name, info]]) =>
      form.row(
        name,
        info,
        () => valueOf(entry, key),
        (value) => edit({ [key]: value }),
      ),
    );
  const parts: Node[] = [make('figure', {}, picture, caption)];
  if ('axiom' in entry) parts.push(...rules.fields, rules.fault, ...rows(GROWING));
  else parts.push(rules.fault);
  parts.push(...rows(PLANTING));
  if ('mesh' in entry && species.isZUp(entry) !== undefined) {
    const info: SettingInfo = { kind: 'flag', description: 'For a model that lies on its side.' };
    const turn = (): void => void species.turn(entry as LoadedTree).then(edit, showProblem);
    parts.push(form.row('Z is up', info, () => species.isZUp(entry as LoadedTree), turn));
  }

  const buttons: Node[] = [];
  if ('name' in entry) {
    const unfold = (): void => {
      const recipe = recipeOf(read() as Recipe);
      const rules = String(recipe.rules).replace(/^ {6}/gm, '').trim();
      species.set(species.entries.with(index, { ...recipe, rules }));
    };
    buttons.push(button('Edit rules', unfold));
  }
  if (species.entries.length > 1) {
    buttons.push(
      button('Only this', () => species.set([read()], 0)),
      button('Remove', () => species.remove(index)),
    );
  }
  return [...parts, actions(...buttons)];
}
