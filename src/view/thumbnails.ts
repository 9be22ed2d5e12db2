import type { Size } from "../picture/geometry.js";
import { html, type Markup } from "./markup.js";

export const STRIP_HEIGHT = 54;

/** Anything else could make a page that is passed around fetch from a third party. */
const EMBEDDED_IMAGE = /^data:image\/(jpeg|png|webp);base64,/;

/** The id of a shot's card. `scope` tells apart the files on one page. */
export function shotId(scope: string, index: number): string {
  return `${scope}shot-${index + 1}`;
}

/** Holds a thumbnail once, for all the drawings that show it. They show nothing until it is in the page. */
export function thumbnailDefinition(id: string, url: string | null, video: Size | null): Markup | null {
  if (!video || !url || !EMBEDDED_IMAGE.test(url)) return null;
  const { width, height } = video;
  return html`<svg class="definitions" aria-hidden="true">
    <pattern id="${id}-strip" patternUnits="userSpaceOnUse" viewBox="0 0 ${width} ${height}" preserveAspectRatio="none"
      width="${Math.round((STRIP_HEIGHT * width) / height)}" height="${STRIP_HEIGHT}">
      <image id="${id}-picture" href="${url}" width="${width}" height="${height}" preserveAspectRatio="none"/>
    </pattern></svg>`;
}

/** For an SVG whose view box is the video's size. */
export function thumbnail(id: string): Markup {
  return html`<use href="#${id}-picture"/>`;
}

/** The thumbnail, repeated across the SVG around it. */
export function filmStrip(id: string): Markup {
  return html`<rect width="100%" height="${STRIP_HEIGHT}" fill="url(#${id}-strip) none"/>`;
}
