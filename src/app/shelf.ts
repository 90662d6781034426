import { createStore, delMany, get, set, update } from 'idb-keyval';

/** How many pieces of work a browser keeps. The one untouched for longest makes room. */
export const SHELF_SIZE = 12;

export interface Label {
  id: string;
  title: string;
  savedAt: number;
  /** The key of its song, which several pieces may share. */
  song?: string;
}

export interface Shelved {
  /** The text of a scene file, so that later releases open it as they open any other. */
  scene: string;
  song?: File;
}

const store = createStore('swaywood', 'work');

/** The latest first. */
export async function listShelf(): Promise<Label[]> {
  return (await get<Label[]>('labels', store)) ?? [];
}

export async function takeFromShelf({ id, song }: Label): Promise<Shelved> {
  return {
    scene: (await get<string>(id, store)) ?? '',
    song: song === undefined ? undefined : await get<File>(song, store),
  };
}

async function relabel(label: Label): Promise<void> {
  let unused: string[] = [];
  const keysOf = (labels: Label[]): string[] => labels.flatMap(({ id, song }) => [id, song ?? id]);
  const change = (labels: Label[] = []): Label[] => {
    const kept = [label, ...labels.filter(({ id }) => id !== label.id)].slice(0, SHELF_SIZE);
    unused = keysOf(labels).filter((key) => !keysOf(kept).includes(key));
    return kept;
  };
  await update('labels', change, store);
  await delMany(unused, store);
}

/** The scene goes first, so that it is kept even if there is no room for the song. */
export async function putOnShelf(
  id: string,
  title: string,
  { scene, song }: Shelved,
): Promise<void> {
  const key = song && ['song', song.name, song.size, song.lastModified].join(' ');
  // Both begin at once, since a page that is closing gets no second turn.
  await Promise.all([
    set(id, scene, store),
    relabel({ id, title, savedAt: Date.now(), song: key }),
  ]);
  if (key && !(await get(key, store))) await set(key, song, store);
}
