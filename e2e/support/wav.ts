const RATE = 22_050;

/** A mono 16-bit WAV file of `signal(time)`, as Playwright takes files. */
export function wav(name, seconds, signal) {
  const samples = Int16Array.from({ length: seconds * RATE }, (_, i) => 32_767 * signal(i / RATE));
  const header = Buffer.alloc(44);
  header.write('RIFF....WAVEfmt ');
  header.writeUInt32LE(36 + samples.byteLength, 4);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(1, 20);
  header.writeUInt16LE(1, 22);
  header.writeUInt32LE(RATE, 24);
  header.writeUInt32LE(RATE * 2, 28);
  header.writeUInt16LE(2, 32);
  header.writeUInt16LE(16, 34);
  header.write('data', 36);
  header.writeUInt32LE(samples.byteLength, 40);
  const buffer = Buffer.concat([header, Buffer.from(samples.buffer)]);
  return { name, mimeType: 'audio/wav', buffer };
}

/** A bass drum, twice a second. */
export const drum = (time) => 0.9 * Math.exp(-5 * (time % 0.5)) * Math.sin(2 * Math.PI * 60 * time);
export const silence = () => 0;
