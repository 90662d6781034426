import type { Performance, RecipeInput, Samples } from '../../index.ts';

const RATE = 48_000;

/** A note on every beat, at 120 a minute. */
export function notes(seconds: number): Samples {
  const beat = Float32Array.from(
    { length: RATE / 2 },
    (_, i) => 0.8 * Math.sin(i / 40) * Math.exp(-i / 4000),
  );
  const samples = new Float32Array(seconds * RATE);
  for (let at = 0; at < samples.length; at += beat.length) samples.set(beat, at);
  return { sampleRate: RATE, channels: [samples, samples] };
}

/** The same as a 16-bit stereo WAV file. */
export function notesFile(seconds: number): File {
  const [second] = notes(1).channels;
  const pcm = Int16Array.from({ length: 2 * RATE }, (_, i) => 32_767 * second[i >> 1]);
  const bytes = seconds * pcm.byteLength;
  const format = Uint32Array.of(16, 0x2_0001, RATE, 4 * RATE, 0x10_0004);
  const header = ['RIFF', Uint32Array.of(36 + bytes), 'WAVEfmt ', format, 'data'];
  const body = Array.from({ length: seconds }, () => pcm);
  return new File([...header, Uint32Array.of(bytes), ...body], 'notes.wav');
}

let seed = 1000;

/** A tree of about `segments`, with a seed that no cache has seen. */
export function recipe(segments: number): RecipeInput {
  return {
    axiom: `A(${segments})`,
    rules: ['A(n) : n >= 1 -> F(n^0.3)[+A((n-1)/2)][-A((n-1)/2)]'],
    steps: Math.ceil(Math.log2(segments)),
    angle: 25,
    randomRoll: true,
    leafSize: 0.3,
    variants: 1,
    seed: seed++,
  };
}

/** An OBJ file of a cone of loose leaves. */
export function modelFile(triangles: number): File {
  const faces = Array.from({ length: triangles }, (_, i) => {
    const y = (10 * i) / triangles;
    const [x, z] = [Math.cos(2.4 * i), Math.sin(2.4 * i)].map((side) => (side * (10 - y)) / 3);
    return `v ${x} ${y} ${z}\nv ${x + 0.2} ${y} ${z}\nv ${x} ${y + 0.2} ${z + 0.1}\nf -3 -2 -1`;
  });
  return new File([faces.join('\n')], 'cone.obj');
}

export function waves(count: number): Partial<Performance> {
  return { waves: Array.from({ length: count }, (_, i) => ({ time: i / 4, tree: i % 1000 })) };
}

/** One every ten seconds, to the left and the right by turns. */
export function steers(count: number): Partial<Performance> {
  const steer = (_: unknown, i: number): Performance['steers'][number] => ({
    time: 10 * i,
    heading: i % 2 ? 0.8 : -0.8,
  });
  return { steers: Array.from({ length: count }, steer) };
}
