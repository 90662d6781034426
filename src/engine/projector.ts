import type { Player } from '../playback/player.ts';
import { exactFrame } from './exact-frame.ts';
import type { Lifetime } from './lifetime.ts';
import { LookAhead } from './look-ahead.ts';
import { Painter, type Frame } from './painter.ts';
import type { Performer } from './performer.ts';
import type { Rig } from './rig.ts';
import type { Surface } from './surface.ts';

interface Surroundings {
  surface: Surface;
  performer: Performer;
  player: Pick<Player, 'time' | 'playing'>;
  inTurn: Lifetime['inTurn'];
  inBackground(work: Promise<unknown>): void;
  onFrame(time: number): void;
}

/** Decides when the canvas is drawn, and with what: live frames, or one exact still. */
export class Projector {
  painter!: Painter;
  private rig!: Rig;
  private lookAhead!: LookAhead;
  /** From `goLive` until `hold`, the canvas follows every change, paused or not. */
  private isLive = false;
  /** The time of the still that was left on the canvas. */
  private stillTime?: number;

  constructor(
    private readonly around: Surroundings,
    rig: Rig,
  ) {
    this.equip(rig);
  }

  goLive(): void {
    this.isLive = true;
  }

  hold(): void {
    this.isLive = false;
    this.painter.loop.cancel();
  }

  redraw(): void {
    if (this.isLive) this.painter.loop.requestFrame();
  }

  async showStill(time: number): Promise<void> {
    const { timeline, life } = this.rig;
    const frame = await exactFrame(time, timeline, this.lookAhead, this.around.performer);
    life.check();
    this.stillTime = time;
    await this.paint(frame);
  }

  /** Draws with a new rig from now on, starting with what the old one showed. */
  async moveTo(rig: Rig): Promise<void> {
    this.painter.destroy();
    this.equip(rig);
    if (this.isLive) this.refresh();
    else if (this.stillTime !== undefined) await this.showStill(this.stillTime);
  }

  destroy(): void {
    this.hold();
    this.painter.destroy();
  }

  private equip(rig: Rig): void {
    const { device, renderer, life } = (this.rig = rig);
    const { surface, performer, inTurn } = this.around;
    surface.attach(device);
    this.painter = new Painter(device, surface, renderer, () => this.refresh());
    this.lookAhead = new LookAhead(renderer, performer, { check: () => life.check(), inTurn });
  }

  /** One live frame. A paused one that is ahead of the analysis is drawn again when that arrives. */
  private refresh(): void {
    const { performer, player, inBackground } = this.around;
    const { timeline, renderer, life } = this.rig;
    if (life.signal.aborted) return;
    if (performer.replay.planSome()) return this.redraw();
    const { time, playing } = player;
    const isAnalysed = timeline.progress === 1 && timeline.rhythm !== undefined;
    const pace = playing ? 'motion' : 'still';
    const moment = performer.liveMomentAt(time);
    if (!renderer.canDraw(moment.scene)) moment.scene = performer.looks.after(0);
    const adaptTo = moment.scene.quality.adaptive ? pace : undefined;
    const work = [this.paint({ time, exact: !playing && isAnalysed, adaptTo, ...moment })];
    const building = this.lookAhead.prepareInTurn();
    if (building) work.push(building.then(() => this.redraw()));
    if (playing) this.redraw();
    else if (!isAnalysed) work.push(timeline.prepare(time).then(() => this.redraw()));
    inBackground(Promise.all(work));
  }

  private paint(frame: Frame): Promise<void> {
    const drawn = this.painter.paint(frame);
    this.around.onFrame(frame.time);
    return drawn;
  }
}
