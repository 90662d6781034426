import { blendHalves } from './blend.ts';
import { looks } from './looks.ts';
import { resolveScene } from './resolve.ts';
import type { Scene, SceneInput } from './schema.ts';

const NAMES = Object.keys(looks) as Scene['look'][];

/** The scenes that one set of settings gives as gate after gate leads on to the next look. */
export class LookCycle {
  private readonly scenes: Scene[];
  private readonly onTheWay: Scene[][] = [];

  constructor(readonly settings: SceneInput) {
    this.scenes = [resolveScene(settings)];
  }

  after(gates: number): Scene {
    const step = gates % NAMES.length;
    if (this.scenes[step]) return this.scenes[step];
    const look = NAMES[(NAMES.indexOf(this.scenes[0].look) + step) % NAMES.length];
    return (this.scenes[step] = resolveScene({ ...this.settings, look }));
  }

  /** What a renderer must have ready, besides the first scene, to go through so many gates. */
  neededFor(gates: number): Scene[] {
    return Array.from({ length: Math.min(gates, NAMES.length) }, (_, i) => {
      const [from, to] = [this.after(i), this.after(i + 1)];
      return (this.onTheWay[i] ??= [to, ...blendHalves(from, to)]);
    }).flat();
  }
}
