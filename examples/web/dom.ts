import type { Markup } from "../../src/view/markup.js";

export function element<T extends Element = HTMLElement>(id: string): T {
  return document.querySelector(`#${id}`) as T;
}

export function fill(id: string, markup: Markup): void {
  element(id).innerHTML = markup.toString();
}

/** Calls back with the `data-value` of whichever descendant was clicked. */
export function onChoice(id: string, choose: (value: string) => void): void {
  element(id).addEventListener("click", ({ target }) => {
    const value = (target as Element).closest<HTMLElement>("[data-value]")?.dataset.value;
    if (value !== undefined) choose(value);
  });
}
