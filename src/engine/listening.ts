import type { Timeline } from '../audio/timeline.ts';
import type { SwaywoodError } from '../errors.ts';
import type { Player } from '../playback/index.ts';
import type { LiveSource } from '../playback/live-input.ts';

/** Feeds one live source at a time into the timeline. */
export class Listening {
  private current?: AbortController;

  constructor(
    private readonly timeline: Timeline,
    private readonly player: Pick<Player, 'playing' | 'time'>,
    private readonly onEnded: (error: SwaywoodError) => void,
  ) {}

  get isOn(): boolean {
    return this.current !== undefined;
  }

  /**
   * Opens `source`, which may take as long as the user does to allow it. If `accept` then agrees,
   * it replaces the timeline's sound. Otherwise, and after a refusal, nothing has changed.
   */
  async start(source: LiveSource, accept: () => boolean): Promise<boolean> {
    const { timeline, player } = this;
    const opened = new AbortController();
    try {
      const { openLiveInput } = await import('../playback/live-input.ts');
      const input = await openLiveInput(source, opened.signal, this.onEnded);
      await timeline.loadAnalysis();
      if (!accept()) return false;
      this.stop();
      const track = timeline.listen(input.sampleRate);
      input.start(track.hopLength, (channels, age) => {
        if (player.playing) track.append(channels, player.time - age);
      });
      this.current = opened;
      return true;
    } finally {
      if (this.current !== opened) opened.abort();
    }
  }

  stop(): void {
    this.current?.abort();
    this.current = undefined;
  }
}
