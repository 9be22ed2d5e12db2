import { html, type Markup } from "../view/markup.js";
import { drawEvidence, drawHeading, drawStill } from "../view/shot.js";
import { STYLES } from "../view/styles.js";
import { drawLegend, drawWarnings } from "../view/summary.js";
import { shotId, thumbnailDefinition } from "../view/thumbnails.js";
import { drawTimeline } from "../view/timeline.js";
import { mediaText, turnText } from "../view/words.js";
import { baseName, listOf, type Scanned, type ScannedFile, titleOf } from "./scanned-file.js";
import { oneLine } from "./text.js";

/** One page that holds all that it shows, runs no script and fetches nothing. */
export function toHtml(scanned: Scanned): string {
  const files = listOf(scanned);
  // Folders are shown only where they may be needed to tell files apart.
  const headingOf = ({ name }: ScannedFile) => (files.length === 1 ? baseName(name) : name);
  return html`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <title>${oneLine(titleOf(files))}</title>
    <style>${STYLES}</style></head>
    <body>${files.map((file, i) => drawReport(file, headingOf(file), `file-${i + 1}-`))}</body></html>
    `.toString();
}

function drawReport({ result, thumbnails = [] }: ScannedFile, heading: string, scope: string): Markup {
  const { media, shots, turns } = result;
  const timeline = { ...result, duration: media.duration };
  const cards = shots.map((shot, index) => {
    const id = shotId(scope, index);
    return html`<li id="${id}" class="card panel ${shot.label}">${drawStill(id, shot, media.video)}
      ${drawHeading(shot, index, turns)}${drawEvidence(shot)}</li>`;
  });
  return html`<article class="report">
    ${thumbnails.map((url, index) => thumbnailDefinition(shotId(scope, index), url, media.video))}
    <header><h1>${oneLine(heading)}</h1><p class="quiet">${mediaText(media)}</p></header>
    ${drawWarnings(result.warnings)}
    <section class="overview panel">${drawLegend(timeline)}${drawTimeline(timeline, { scope })}</section>
    ${shots.length > 0 && html`<h2>Shots</h2><ol class="cards">${cards}</ol>`}
    ${turns.length > 0 && html`<h2>Speaker turns</h2><ol class="turns">${turns.map((turn) => html`<li>${turnText(turn)}</li>`)}</ol>`}
  </article>`;
}
