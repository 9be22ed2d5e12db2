import type { Size } from "../picture/geometry.js";
import { html, type Markup } from "./markup.js";

/** Anything else could make a page that is passed around fetch from a third party. */
const EMBEDDED_IMAGE = /^data:image\/(jpeg|png|webp);base64,/;

/** The id of a shot's card. `scope` tells apart the files on one page. */
export function shotId(scope: string, index: number): string {
  return `${scope}shot-${index + 1}`;
}

/** Holds a thumbnail once, for all the drawings that show it. */
export function thumbnailDefinition(id: string, url: string | null, video: Size | null): Markup | null {
  if (!video || !url || !EMBEDDED_IMAGE.test(url)) return null;
  return html`<svg class="definitions" aria-hidden="true">
    <symbol id="${id}-picture" viewBox="0 0 ${video.width} ${video.height}" preserveAspectRatio="xMidYMid slice">
      <image href="${url}" width="${video.width}" height="${video.height}" preserveAspectRatio="none"/>
    </symbol></svg>`;
}

/** Fills the SVG around it with a shot's thumbnail, where one is defined. */
export function thumbnail(id: string, height: string | number = "100%"): Markup {
  return html`<use href="#${id}-picture" width="100%" height="${height}"/>`;
}
