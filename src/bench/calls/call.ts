import type { Engine, SceneInput } from '../../index.ts';

/** What these make is destroyed after the measurement. */
export interface Makers {
  start(scene: SceneInput): Promise<Engine>;
  device(): Promise<GPUDevice>;
  /** A tone that is not played aloud. */
  sound(): AudioNode;
}

export type Timed = () => unknown;

/** For a call that is made every frame. Its time is the median of many, each with a new input. */
export interface Repeated {
  next(): Timed | Promise<Timed>;
}

export interface Call {
  name: string;
  /** The usual input's size, in `unit`. */
  usual: number;
  unit: string;
  /** Makes an input of that size, and gives what is to be timed. */
  prepare: Prepare<Makers>;
}

export type Prepare<Given> = (
  size: number,
  given: Given,
) => Timed | Repeated | Promise<Timed | Repeated>;

export function call(name: string, usual: number, unit: string, prepare: Prepare<Makers>): Call {
  return { name, usual, unit, prepare };
}

export function withInput<Input>(input: Input, timed: (input: Input) => unknown): Timed {
  return () => timed(input);
}
