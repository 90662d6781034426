import { builtInSong, type Engine } from '../index.ts';
import { byId } from './dom.ts';
import type { Shortcuts } from './keys.ts';
import { clearProblem, showMessage, showProblem } from './messages.ts';

/** How long before a loop's end the picture starts to fade, to hide the camera's jump back. */
const DIP_SECONDS = 1;

function onDrop(open: (file: File) => void): void {
  const hint = byId('drop-hint');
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
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    // An album's folder holds its cover and playlist too.
    open(files.find(({ type }) => type.startsWith('audio/')) ?? files[0]);
  });
}

/** Loops the built-in piece until a song is dropped or chosen. */
export function mountSongs(engine: Engine): Shortcuts {
  const title = byId('title');
  const chooser = byId<HTMLInputElement>('file');
  const tickets = { issued: 0, shown: 0 };

  async function openBuiltIn(): Promise<void> {
    await engine.loadAudio(await builtInSong());
    engine.loop = true;
    title.textContent = 'Built-in piece';
  }

  async function open(file: File): Promise<void> {
    const ticket = ++tickets.issued;
    clearProblem();
    const note = showMessage(`Opening ${file.name}…`);
    await engine.loadAudio(file).finally(() => note.remove());
    if (ticket < tickets.shown) return;
    tickets.shown = ticket;
    title.textContent = file.name.replace(/(?<=.)\.\w{2,4}$/, '');
    title.title = file.name;
    engine.loop = false;
    await engine.play();
  }

  const tryOpen = (file: File): void => void open(file).catch(showProblem);
  const choose = (): void => chooser.click();
  onDrop(tryOpen);
  byId('open').addEventListener('click', choose);
  chooser.addEventListener('change', () => {
    if (chooser.files?.length) tryOpen(chooser.files[0]);
    // Otherwise choosing the same file again would not count as a change.
    chooser.value = '';
  });
  const forest = byId('forest');
  engine.on('frame', (time) => {
    const isEnding =
      engine.loop && engine.playing && !engine.listening && engine.duration - time < DIP_SECONDS;
    forest.classList.toggle('dipped', isEnding);
  });
  openBuiltIn().catch(showProblem);
  return { o: choose };
}
