/** Reports a canvas's size in device pixels, now and on every change, until `signal` aborts. */
export function watchSize(
  element: HTMLCanvasElement,
  report: (width: number, height: number) => void,
  signal: AbortSignal,
): void {
  const natural = element.style.containIntrinsicSize || `${element.width}px ${element.height}px`;
  const measure = (): void => {
    // Where no CSS size is set, the layout would follow the pixels, and the two would grow each other.
    Object.assign(element.style, { contain: 'size', containIntrinsicSize: natural });
    report(
      Math.round(element.clientWidth * devicePixelRatio),
      Math.round(element.clientHeight * devicePixelRatio),
    );
  };
  // Moving a window to another screen changes the pixel ratio but not the layout.
  const followPixelRatio = (): void => {
    measure();
    const current = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    current.addEventListener('change', followPixelRatio, { once: true, signal });
  };
  followPixelRatio();
  const observer = new ResizeObserver(measure);
  observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect());
}
