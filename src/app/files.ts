import { SwaywoodError } from '../index.ts';
import { byId } from './dom.ts';
import type { Shortcuts } from './keys.ts';
import { clearProblem, showProblem } from './messages.ts';

export const MAX_DROPPED_FILES = 2000;
const MODEL = /\.(glb|gltf|obj|ply|fbx|blend|stl|usdz|dae)$/i;
const SONG = /\.(aac|aiff?|flac|m4a|mp3|oga|ogg|opus|wav)$/i;

export interface Openers {
  song(file: File): Promise<void>;
  scene(file: File): Promise<void>;
  /** A model with whatever came with it. */
  model(files: File[]): Promise<void>;
}

/** Adds the file of an entry to `files`, or all those in a folder. */
async function gather(entry: FileSystemEntry, files: File[]): Promise<void> {
  if (entry.name.startsWith('.')) return;
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    if (files.push(file) <= MAX_DROPPED_FILES) return;
    const message = `That is over ${MAX_DROPPED_FILES} files. Drop one song, one scene or one model's folder.`;
    throw new SwaywoodError('invalid-argument', message);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((...settle) => reader.readEntries(...settle));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const inner of batch) await gather(inner, files);
  }
}

async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  const found: File[] = [];
  for (const entry of entries) await gather(entry, found);
  return found;
}

/** A song, then a scene, then a model, of those that are there. The rest is a cover or a texture. */
async function openFiles(files: File[], open: Openers): Promise<void> {
  clearProblem();
  if (files.length === 0) throw new SwaywoodError('invalid-argument', 'That folder is empty.');
  const hasModel = files.some(({ name }) => MODEL.test(name));
  const song =
    files.find(({ name }) => SONG.test(name)) ??
    files.find(({ type }) => type.startsWith('audio/'));
  // A model's folder may hold JSON of its own. Notepad adds ".txt" to names unasked.
  const scene = hasModel ? undefined : files.find(({ name }) => /\.json(\.txt)?$/i.test(name));
  if (song || !(scene || hasModel)) await open.song(song ?? files[0]);
  if (scene) await open.scene(scene);
  if (hasModel) await open.model(files);
}

/** Calls `open` with the files that are chosen in `chooser`. */
export function onChosen(chooser: HTMLInputElement, open: (files: File[]) => Promise<void>): void {
  chooser.addEventListener('change', () => {
    if (chooser.files?.length) open([...chooser.files]).catch(showProblem);
    // Otherwise choosing the same file again would not count as a change.
    chooser.value = '';
  });
}

/** Opens what is dropped on the page, or chosen. */
export function mountFiles(open: Openers): Shortcuts {
  const [hint, chooser] = [byId('drop-hint'), byId<HTMLInputElement>('file')];
  const showHint = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    hint.hidden = false;
  };
  addEventListener('dragenter', showHint);
  addEventListener('dragover', showHint);
  addEventListener('dragleave', ({ relatedTarget }) => (hint.hidden ||= relatedTarget === null));
  addEventListener('drop', (event) => {
    hint.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer)
      .then((files) => openFiles(files, open))
      .catch(showProblem);
  });
  const choose = (): void => chooser.click();
  byId('open').addEventListener('click', choose);
  onChosen(chooser, (files) => openFiles(files, open));
  return { o: choose };
}
