import type { Timeline } from '../audio/timeline.ts';
import type { LookAhead } from './look-ahead.ts';
import type { Frame } from './painter.ts';
import type { Performer } from './performer.ts';

/** The frame at `time` for `renderAt` and for export, once all that it needs is ready. */
export async function exactFrame(
  time: number,
  timeline: Timeline,
  lookAhead: LookAhead,
  performer: Performer,
): Promise<Frame> {
  await timeline.prepare(time);
  await lookAhead.prepare();
  return { time, exact: true, ...performer.momentAt(time) };
}
