// Public calls whose code is fetched when they are first made, so that a page that only draws a
// forest never waits for it.

type Call = (...args: never[]) => Promise<unknown>;

function onDemand<T extends Call>(load: () => Promise<T>): T {
  return (async (...args) => (await load())(...args)) as T;
}

export const analyze = onDemand(async () => (await import('./analyze.ts')).analyze);
export const builtInSong = onDemand(
  async () => (await import('./playback/built-in/index.ts')).builtInSong,
);
export const drawTree = onDemand(async () => (await import('./trees/portrait.ts')).drawTree);
export const openScene = onDemand(async () => (await import('./project/file.ts')).openScene);
export const readScene = onDemand(async () => (await import('./project/file.ts')).readScene);
export const linkScene = onDemand(async () => (await import('./project/link.ts')).linkScene);
export const readLink = onDemand(async () => (await import('./project/link.ts')).readLink);
export const publishScene = onDemand(
  async () => (await import('./project/publish.ts')).publishScene,
);
