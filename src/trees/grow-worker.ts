import type { SwaywoodError } from '../errors.ts';
import type { Recipe } from '../scene/sections/species.ts';
import { buildTree, type BuiltTree } from './build-tree.ts';

export type Reply = BuiltTree | Pick<SwaywoodError, 'code' | 'message'>;

function grow(recipe: Recipe): Reply {
  try {
    return buildTree(recipe);
  } catch (error) {
    const { code, message } = error as SwaywoodError;
    return { code, message };
  }
}

onmessage = ({ data }: MessageEvent<Recipe>) => postMessage(grow(data));
