import type { Table } from '../tables.ts';

/** Strings among the children stay text. */
export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export function listItems(lines: string[]): HTMLElement[] {
  return lines.map((line) => element('li', {}, line));
}

export function tableCard({ head, rows, isFigure }: Table): HTMLElement {
  const row = (cell: 'th' | 'td', texts: string[]): HTMLElement =>
    element(
      'tr',
      { className: cell === 'td' && texts.includes('swaywood') ? 'own' : '' },
      ...texts.map((text, i) => element(cell, { className: isFigure[i] ? 'figure' : '' }, text)),
    );
  const body = element('tbody', {}, ...rows.map((texts) => row('td', texts)));
  const table = element('table', {}, element('thead', {}, row('th', head)), body);
  return element('div', { className: 'card', tabIndex: 0 }, table);
}
