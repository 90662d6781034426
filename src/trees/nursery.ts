import { DEFAULT_HEIGHT, type Recipe } from '../scene/sections/species.ts';
import { buildTree, type BuiltTree } from './build-tree.ts';

/** Each variant's height as a share of the first's, so that a canopy is not level. */
const VARIANT_HEIGHTS = [1, 0.9, 1.08, 0.95, 1.04, 0.86, 1.12, 0.98];

/** A leafy tree takes about 6 MB, so the cache stays near 200 MB at most. */
const CACHED_TREES = 32;

/** Most recently used last. */
const cache = new Map<string, BuiltTree>();

/** Lets the event loop turn. A timer would wait a second in a background tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** One variant of a recipe: from the cache, or grown in a task of its own. */
export async function growVariant(recipe: Recipe, variant: number): Promise<BuiltTree> {
  const own = {
    ...recipe,
    seed: recipe.seed + variant,
    height: (recipe.height ?? DEFAULT_HEIGHT) * VARIANT_HEIGHTS[variant],
  };
  const shaping = Object.entries({ ...own, share: 0, variants: 0, triangles: 0, segments: 0 });
  const key = JSON.stringify(shaping.sort(([a], [b]) => (a < b ? -1 : 1)));
  if (!cache.has(key)) await nextTask();
  const tree = cache.get(key) ?? buildTree(own);
  cache.delete(key);
  cache.set(key, tree);
  const [oldest] = cache.keys();
  if (cache.size > CACHED_TREES) cache.delete(oldest);
  return tree;
}
