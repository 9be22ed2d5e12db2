import { FORMATS, type FormatName, filterResult } from "speechshot/export";
import { stemOf } from "../../src/export/scanned-file.js";
import { html, type Markup } from "../../src/view/markup.js";
import type { Clip } from "./clip.js";

export function drawFormats(): Markup {
  return html`${Object.entries(FORMATS).map(
    ([name, { title, extension }]) =>
      html`<button type="button" data-value="${name}">${title} <span class="quiet">.${extension}</span></button>`,
  )}`;
}

export async function download(clip: Clip, format: FormatName, speechOnly: boolean): Promise<void> {
  if (!clip.result) return;
  const { write, extension, mediaType } = FORMATS[format];
  const { name } = clip.file;
  const result = filterResult(clip.result, speechOnly ? { labels: ["speech"] } : {});
  const thumbnails = format === "html" ? await Promise.all(result.shots.map((shot) => clip.thumbnail(shot))) : [];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([write({ name, result, thumbnails })], { type: mediaType }));
  link.download = `${stemOf(name)}.${extension}`;
  link.click();
  URL.revokeObjectURL(link.href);
}
