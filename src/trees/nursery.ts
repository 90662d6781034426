import { nextTask } from '../pacing.ts';
import { DEFAULT_HEIGHT, type Recipe } from '../scene/sections/species.ts';
import { buildTree, type BuiltTree } from './build-tree.ts';

/** Each variant's height as a share of the first's, so that a canopy is not level. */
const VARIANT_HEIGHTS = [1, 0.9, 1.08, 0.95, 1.04, 0.86, 1.12, 0.98];

/** A leafy tree takes about 6 MB, so the cache stays near 200 MB at most. */
const CACHED_TREES = 32;

/** Most recently used last. */
const cache = new Map<string, BuiltTree>();

/** A built-in tree is quick, and a first frame should not wait for a worker's code. Others may take seconds. */
async function growElsewhere(recipe: Recipe, isBuiltIn: boolean): Promise<BuiltTree | undefined> {
  if (isBuiltIn || !globalThis.Worker) return void (await nextTask());
  return (await import('./grow-in-worker.ts')).growInWorker(recipe);
}

/** One variant of a recipe: from the cache, or grown in a worker or a task of its own. */
export async function growVariant(
  recipe: Recipe,
  variant: number,
  isBuiltIn = false,
): Promise<BuiltTree> {
  const own = {
    ...recipe,
    seed: recipe.seed + variant,
    height: (recipe.height ?? DEFAULT_HEIGHT) * VARIANT_HEIGHTS[variant],
  };
  const shaping = Object.entries({ ...own, share: 0, variants: 0, triangles: 0, segments: 0 });
  const key = JSON.stringify(shaping.sort(([a], [b]) => (a < b ? -1 : 1)));
  const grown = cache.has(key) ? undefined : await growElsewhere(own, isBuiltIn);
  const tree = cache.get(key) ?? grown ?? buildTree(own);
  cache.delete(key);
  cache.set(key, tree);
  const [oldest] = cache.keys();
  if (cache.size > CACHED_TREES) cache.delete(oldest);
  return tree;
}
