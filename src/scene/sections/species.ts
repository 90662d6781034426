import * as z from 'zod/mini';
import { colour, flag, integer, number, setting } from '../settings.ts';

export const MAX_SPECIES = 16;
export const MAX_VARIANTS = 8;

const NAMES = ['broadleaf', 'conifer', 'birch', 'bare'] as const;
const name = z.enum(NAMES, { error: `one of ${NAMES.join(', ')}` });
const text = z.string({ error: 'text' });
const finite = z.number({ error: 'a number' });

/** The same check as `schema`'s, but a missing value stays missing. */
function unset<Inner extends z.ZodMiniType>(
  schema: z.ZodMiniDefault<Inner>,
): z.ZodMiniOptional<Inner> {
  return z.optional(schema.def.innerType);
}

function colours(fallback: string, description: string) {
  const one = colour(fallback, description).def.innerType;
  const error = 'a colour such as "#3c8d2f", or a list of them';
  return z.optional(z.union([one, z.array(one).check(z.minLength(1, { error }))], { error }));
}

function fields<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, { error: `an object with any of ${Object.keys(shape).join(', ')}` });
}

const planting = {
  share: number(1, [0, 1000], 'Its weight among the forest’s species.'),
  height: unset(number(12, [0.1, 100, 'm'], 'How tall its first variant is.')),
  variants: integer(3, [1, MAX_VARIANTS], 'How many different trees grow from random rules.'),
  barkColour: colours('#5c4a3a', 'The colour of its bark.'),
  leafColour: colours('#4c7a2c', 'The colour of its leaves.'),
};

const builtIn = fields({ name, ...planting });

export const recipeSchema = fields({
  axiom: text,
  rules: z._default(z.union([text, z.array(text)], { error: 'text or a list of texts' }), []),
  constants: z._default(z.record(z.string(), finite, { error: 'an object of numbers' }), {}),
  angle: number(25, [-360, 360, '°'], 'How far a turn without a parameter goes.'),
  steps: integer(5, [0, 200], 'How many times the rules are applied.'),
  seed: integer(1, [0, 2 ** 32 - 1], 'Chooses among random outcomes.'),
  randomRoll: flag(false, 'Rolls the turtle by a random angle at each fork.'),
  crookedness: number(0, [0, 90, '°'], 'How far each segment may stray from the heading.'),
  tropism: z._default(z.tuple([finite, finite, finite], { error: 'three numbers' }), [0, -1, 0]),
  susceptibility: number(0, [-10, 10], 'How strongly each segment bends toward the tropism.'),
  widthPerLength: number(0, [0, 10], 'Above 0, each segment is this many times its length wide.'),
  trunkWidth: unset(number(0.4, [0.001, 20, 'm'], 'The width of the thickest segment.')),
  barkMarks: number(0, [0, 1], 'How much of the bark has dark marks, as a birch’s has.'),
  leafSize: number(0, [0, 5, 'm'], 'Above 0, leaves of this length grow on the twigs.'),
  ...planting,
  // What `growTree` reports. Accepted so that its result is a species; never read.
  triangles: z.optional(finite),
  segments: z.optional(finite),
});

const entry = z.union([name, builtIn, recipeSchema], {
  error: `one of ${NAMES.join(', ')}, an object with such a name, or a recipe with an axiom`,
});

export type SpeciesName = (typeof NAMES)[number];

/** An L-system and how to draw it, with every default filled in. */
export type Recipe = z.output<typeof recipeSchema>;
export type RecipeInput = z.input<typeof recipeSchema>;

/** One kind of tree in a forest. */
export type Species = z.output<typeof entry>;

const error = `a list of 1 to ${MAX_SPECIES} species`;
const list = z
  .array(entry, { error })
  .check(z.minLength(1, { error }), z.maxLength(MAX_SPECIES, { error }));

export const species = setting(list, ['broadleaf', 'conifer', 'birch'], {
  kind: 'data',
  description: 'The kinds of tree that grow in the forest.',
});
