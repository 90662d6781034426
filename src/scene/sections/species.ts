import * as z from 'zod/mini';
import { setting } from '../settings.ts';

const entry = z.enum(['broadleaf', 'conifer', 'birch', 'bare']);

/** One kind of tree in a forest. */
export type Species = z.output<typeof entry>;

export const species = setting(z.array(entry), ['broadleaf', 'conifer', 'birch'], {
  kind: 'data',
  description: 'The kinds of tree that grow in the forest.',
});
