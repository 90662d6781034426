import type { Controller } from 'lil-gui';
import { showProblem } from '../messages.ts';

const MULTIPLES: Record<string, number> = { '': 1, k: 1e3, m: 1e6 };
const GROUPED = /^[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$/;

/** A number as people type it: `50,000`, `2 000`, `50k`, `0,5`. Nothing if it is none, or ambiguous. */
export function readNumber(text: string, isWhole: boolean): number | undefined {
  const bare = text.toLowerCase().replace(/[\s_'’]/g, '');
  // On a measure, "m" would as soon be metres as millions.
  const [, digits, unit] = (isWhole ? /^(.*?)([km]?)$/ : /^(.*)()$/).exec(bare) ?? [];
  const isGrouped = !unit && GROUPED.test(digits);
  if (isGrouped && isWhole) return Number(digits.replace(/[.,]/g, ''));
  if (!digits || (isGrouped && digits.includes(','))) return undefined;
  const value = Number(digits.replace(',', '.')) * MULTIPLES[unit];
  return Number.isFinite(value) ? value : undefined;
}

/** Has a field read all that is typed in it. By itself it would take `50,000` for 50. */
export function readAsTyped(controller: Controller, isWhole: boolean): void {
  const input = controller.domElement.querySelector('input') as HTMLInputElement;
  const first = (type: string, listener: (event: Event) => void): void =>
    controller.domElement.addEventListener(type, listener, { capture: true });
  let before: unknown;
  first('focus', () => (before = controller.getValue() as unknown));
  first('input', (event) => {
    if (readNumber(input.value, isWhole) !== Number(input.value)) event.stopPropagation();
  });
  first('blur', () => {
    const [text, value] = [input.value, readNumber(input.value, isWhole)];
    if (value === Number(text)) return;
    controller.setValue(value === undefined ? before : isWhole ? Math.round(value) : value);
    if (value !== undefined || !text.trim()) return;
    showProblem(
      `"${text.slice(0, 40)}" is not a clear number. Type it like ${isWhole ? '50000 or 50k' : '1500 or 1.5'}.`,
    );
  });
}
