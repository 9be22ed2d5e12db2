/** HTML that is safe to put in a page. Only `html` makes it, so text can never pass for it. */
class Markup {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  toString(): string {
    return this.#text;
  }
}

export type { Markup };

type Part = Markup | string | number | false | null | undefined | readonly Part[];

/** A template whose values stay text, between tags and in quoted attributes. False and null draw nothing. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.map((string, i) => string.replace(/\n\s*/g, "\n") + render(parts[i])).join(""));
}

function render(part: Part): string {
  if (part instanceof Markup) return part.toString();
  if (Array.isArray(part)) return part.map(render).join("");
  if (part === false || part === null || part === undefined) return "";
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A share as an SVG length. Drawings are placed by attributes, as a strict security policy forbids inline styles. */
export function relative(share: number): string {
  return `${Number((share * 100).toFixed(4))}%`;
}
