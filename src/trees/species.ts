import {
  isLoaded,
  recipeSchema,
  type LoadedTree,
  type Recipe,
  type Species,
} from '../scene/sections/species.ts';
import { BUILT_IN } from './built-in.ts';
import type { GrownSpecies } from './model.ts';
import { growVariant } from './nursery.ts';

export function recipeOf(species: Exclude<Species, LoadedTree>): Recipe {
  if (typeof species === 'string') return recipeSchema.parse(BUILT_IN[species]);
  if (!('name' in species)) return species;
  const { name, ...changes } = species;
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  return recipeSchema.parse({ ...BUILT_IN[name], ...Object.fromEntries(given) });
}

/** The models of a forest's species. Equal recipes give the same objects, which must not be changed. */
export async function growSpecies(species: readonly Species[]): Promise<GrownSpecies[]> {
  const grown: GrownSpecies[] = [];
  for (const entry of species) {
    if (isLoaded(entry)) {
      const { loadedModel } = await import('./import/loaded-model.ts');
      grown.push({ share: entry.share, variants: [await loadedModel(entry)] });
      continue;
    }
    const recipe = recipeOf(entry);
    const isBuiltIn = typeof entry === 'string' || 'name' in entry;
    const { model, varies } = await growVariant(recipe, 0, isBuiltIn);
    const variants = [model];
    while (varies && variants.length < recipe.variants) {
      variants.push((await growVariant(recipe, variants.length, isBuiltIn)).model);
    }
    grown.push({ share: recipe.share, variants });
  }
  return grown;
}
