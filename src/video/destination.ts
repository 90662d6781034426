import type { StreamTargetChunk } from 'mediabunny';
import type { VideoOutput } from './options.ts';

/** Where a video's bytes go. */
export interface Destination {
  write(chunk: StreamTargetChunk): Promise<void> | void;
  finish(): Promise<Blob | undefined>;
  /** Leaves a file as it was before. */
  abandon(reason: unknown): Promise<void> | void;
}

/** Chunks become blobs at once, which the browser keeps outside the page and may move to disk. */
function intoBlob(type: string): Destination {
  let blob = new Blob();
  return {
    write({ position, data }) {
      const gap = new Uint8Array(Math.max(position - blob.size, 0));
      blob = new Blob([blob.slice(0, position), gap, data, blob.slice(position + data.length)]);
    },
    finish: async () => new Blob([blob], { type }),
    abandon() {},
  };
}

export async function openDestination(
  output: VideoOutput | undefined,
  type: string,
): Promise<Destination> {
  if (!output) return intoBlob(type);
  const stream = 'createWritable' in output ? await output.createWritable() : output;
  const writer = stream.getWriter();
  return {
    write: (chunk) => writer.write(chunk),
    finish: () => writer.close().then(() => undefined),
    abandon: (reason) => writer.abort(reason),
  };
}
