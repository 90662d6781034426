// Which part of a song a short video shows. Times are seconds.

import type { SongStructure } from '../audio/rhythm/structure.ts';
import { clamp } from '../scene/easing.ts';

/** As much of a song's structure as a cut needs. */
export type Outline = Omit<SongStructure, 'character'>;

export interface Range {
  from: number;
  to: number;
}

// How much of an excerpt leads up to the strongest section.
const LEAD_IN = 0.2;
// A cut moves this far at most to meet a bar.
const BAR_REACH = 4;

/** A song of which only the length is known. */
export function withoutMusic(duration: number): Outline {
  return { duration, bars: [], sections: [] };
}

function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  return items.reduce<Item | undefined>(
    (leader, item) => (leader === undefined || score(item) > score(leader) ? item : leader),
    undefined,
  );
}

function nearest(times: readonly number[], time: number): number {
  const found = best(times, (other) => -Math.abs(other - time));
  return found !== undefined && Math.abs(found - time) <= BAR_REACH ? found : time;
}

/** Where the strongest section sets in. If it opens the song, the music needs a while to start. */
function strongestStart({ sections, duration }: Outline): number {
  const { from = 0, to = duration } = best(sections, ({ energy }) => energy) ?? {};
  return from || to / 3;
}

/** Up to `length` that leads into the strongest section. An end that is not given falls on a bar. */
export function chooseExcerpt(song: Outline, length: number, given: Partial<Range>): Range {
  const { bars, duration } = song;
  const end = given.to ?? duration;
  const startNear = (time: number, earliest: number): number =>
    time <= 0
      ? 0
      : nearest(
          bars.filter((bar) => bar >= earliest),
          time,
        );
  const latest = end - length;
  const wanted = given.to === undefined ? strongestStart(song) - LEAD_IN * length : latest;
  const from = given.from ?? (wanted < latest ? startNear(wanted, 0) : startNear(latest, latest));
  if (given.to !== undefined || from >= latest) return { from, to: end };
  const within = bars.filter((bar) => bar <= from + length);
  return { from, to: nearest(within, from + length) };
}

/** Whole bars that last from `shortest` to `longest`: by default, the strongest section's first. */
export function chooseLoop(
  song: Outline,
  { shortest, longest }: { shortest: number; longest: number },
  given: Partial<Range>,
): Range {
  const usual = (shortest + longest) / 2;
  const lastBar = song.bars.at(-1) ?? song.duration;
  const start = given.to === undefined ? strongestStart(song) : given.to - usual;
  const wanted = given.from ?? Math.max(Math.min(start, lastBar - usual), 0);
  const from = nearest(song.bars, wanted);
  const ends = song.bars
    .filter((bar) => bar > from)
    .map((to, index) => ({ to, count: index + 1 }))
    .filter(({ to }) => to - from >= shortest && to - from <= longest);
  const length = given.to === undefined ? undefined : given.to - wanted;
  // Music repeats after two, four or eight bars.
  const end = best(ends, ({ to, count }) =>
    length === undefined ? (count & -count) + 1 / count : -Math.abs(to - from - length),
  );
  return { from, to: end?.to ?? from + clamp(length ?? usual, shortest, longest) };
}
