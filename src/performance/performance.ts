import * as z from 'zod/mini';
import { SwaywoodError } from '../errors.ts';

export const PERFORMANCE_VERSION = 1;
/** The most entries in any list: over two hours of one a frame, at 120 frames a second. */
export const MAX_ENTRIES = 1_000_000;
/** Each takes some milliseconds to plan. This is one every four seconds, for over two hours. */
export const MAX_STEERS = 2000;
// Keeps every sum and product of recorded numbers finite.
const LARGEST = 1e9;

function between(min: number, max: number): z.ZodMiniNumber<number> {
  const error = `a number from ${min} to ${max}`;
  return z.number({ error }).check(z.gte(min, { error }), z.lte(max, { error }));
}

const number = between(-LARGEST, LARGEST);
const time = between(0, LARGEST);

function timed<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniArray<z.ZodMiniObject<{ time: typeof time } & Shape, z.core.$strict>> {
  const fields = { time, ...shape };
  const error = `a list of up to ${MAX_ENTRIES} entries`;
  return z
    .array(z.strictObject(fields, { error: `an object with ${Object.keys(fields).join(', ')}` }), {
      error,
    })
    .check(z.maxLength(MAX_ENTRIES, { error }));
}

const notEmpty = z.minLength(1, { error: 'a list with at least one entry' });
const tree = z.int({ error: "a tree's id" }).check(z.gte(0, { error: "a tree's id" }));
const direction = z.tuple([number, number, number], { error: 'three numbers' });

const tracks = {
  waves: timed({ tree }),
  /** Each point is a ray from the eye, along the world's axes. */
  swipes: timed({ points: timed({ direction }).check(notEmpty) }),
  /** While the radar showed, and the headings that it was aimed at. */
  holds: timed({ until: time, aims: timed({ heading: number }).check(notEmpty) }),
  steers: timed({ heading: number }).check(
    z.maxLength(MAX_STEERS, { error: `a list of up to ${MAX_STEERS} entries` }),
  ),
  /** What was added to the orbit's own angles, and the doublings of its distance. */
  orbit: timed({ turn: number, tilt: number, zoom: between(-16, 16) }),
  flight: timed({
    x: number,
    height: between(0, LARGEST),
    z: number,
    heading: number,
    pitch: between(-Math.PI / 2, Math.PI / 2),
  }),
};

export const performanceSchema = z.strictObject(
  { version: z.literal(PERFORMANCE_VERSION, { error: String(PERFORMANCE_VERSION) }), ...tracks },
  { error: `an object with version, ${Object.keys(tracks).join(', ')}` },
);

/** What a player did, as plain data. Each list is in order of song time, in seconds. */
export type Performance = z.output<typeof performanceSchema>;
export type Swipe = Performance['swipes'][number];
export type Hold = Performance['holds'][number];
export type Steer = Performance['steers'][number];
export type OrbitKey = Performance['orbit'][number];
export type FlightKey = Performance['flight'][number];

export function emptyPerformance(): Performance {
  const version = PERFORMANCE_VERSION;
  return { version, waves: [], swipes: [], holds: [], steers: [], orbit: [], flight: [] };
}

/** A checked copy of `data`, put in order. Lists that it leaves out are empty. */
export function parsePerformance(data: unknown): Performance {
  const isObject = typeof data === 'object' && data !== null && !Array.isArray(data);
  if (isObject && 'version' in data && Number(data.version) > PERFORMANCE_VERSION) {
    throw new SwaywoodError(
      'invalid-performance',
      `This performance has version ${String(data.version)}. Open it in a newer Swaywood.`,
    );
  }
  const result = performanceSchema.safeParse(isObject ? { ...emptyPerformance(), ...data } : data);
  if (!result.success) {
    const [issue] = result.error.issues;
    const place = ['performance', ...issue.path].join('.');
    const stray = issue.code === 'unrecognized_keys' ? `, and have no "${issue.keys[0]}"` : '';
    throw new SwaywoodError('invalid-performance', `${place} must be ${issue.message}${stray}.`);
  }
  const { waves, swipes, holds, steers, orbit, flight } = result.data;
  const inner = [...swipes.map(({ points }) => points), ...holds.map(({ aims }) => aims)];
  for (const list of [waves, swipes, holds, steers, orbit, flight, ...inner]) {
    list.sort((a, b) => a.time - b.time);
  }
  return result.data;
}

/** `performance` less everything from `from` to `to`. A gesture that reaches into that goes whole. */
export function erased(performance: Performance, from: number, to: number): Performance {
  const outside = <Entry extends { time: number }>(
    entries: Entry[],
    endOf = (entry: Entry): number => entry.time,
  ): Entry[] => entries.filter((entry) => entry.time > to || endOf(entry) < from);
  return {
    version: performance.version,
    waves: outside(performance.waves),
    swipes: outside(performance.swipes, ({ points }) => points[points.length - 1].time),
    holds: outside(performance.holds, ({ until }) => until),
    steers: outside(performance.steers),
    orbit: outside(performance.orbit),
    flight: outside(performance.flight),
  };
}
