import { recipeSchema, type Recipe, type Species } from '../scene/sections/species.ts';
import { buildTree } from './build-tree.ts';
import { BUILT_IN } from './built-in.ts';
import type { GrownSpecies, TreeModel } from './model.ts';

export function recipeOf(species: Species): Recipe {
  if (typeof species === 'string') return recipeSchema.parse(BUILT_IN[species]);
  if (!('name' in species)) return species;
  const { name, ...changes } = species;
  return recipeSchema.parse({ ...BUILT_IN[name], ...changes });
}

const cache = new Map<string, TreeModel>();

export async function growSpecies(species: readonly Species[]): Promise<GrownSpecies[]> {
  const grown: GrownSpecies[] = [];
  for (const recipe of species.map(recipeOf)) {
    const variants: TreeModel[] = [];
    for (let variant = 0; variant < recipe.variants; variant++) {
      const own = { ...recipe, seed: recipe.seed + variant };
      const key = JSON.stringify(own);
      const model = cache.get(key) ?? buildTree(own);
      cache.set(key, model);
      variants.push(model);
      await new Promise((resolve) => setTimeout(resolve));
    }
    grown.push({ share: recipe.share, variants });
  }
  return grown;
}
