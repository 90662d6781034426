/** The element of index.html with this id. */
export function byId<Kind extends Element = HTMLElement>(id: string): Kind {
  const element = document.querySelector<Kind>(`#${id}`);
  if (!element) throw new Error(`The page has no element "${id}".`);
  return element;
}
