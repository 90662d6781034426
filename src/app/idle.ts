const IDLE_MS = 3000;

/** Marks the page `idle`, which fades the controls, while it is left alone and `mayFade` agrees. */
export function fadeWhenIdle(mayFade: () => boolean): () => void {
  let timer: number | undefined;
  const wake = (): void => {
    document.body.classList.remove('idle');
    clearTimeout(timer);
    timer = window.setTimeout(() => document.body.classList.toggle('idle', mayFade()), IDLE_MS);
  };
  for (const type of ['pointermove', 'pointerdown', 'keydown']) addEventListener(type, wake);
  wake();
  return wake;
}
