import type { Box, Shot, Turn } from "../core/result.js";
import { lengthOf } from "../core/spans.js";
import { reasonFor } from "../export/reason.js";
import { mainSpeaker } from "../export/segments.js";
import { percent } from "../export/text.js";
import type { Size } from "../picture/geometry.js";
import { html, type Markup, relative } from "./markup.js";
import { thumbnail } from "./thumbnails.js";
import { drawTrace } from "./trace.js";
import { evidenceRows, labelName, spanText } from "./words.js";

/** A face's outline, for an SVG that covers the picture. */
export function drawFace({ x, y, width, height }: Box, speaking: boolean): Markup {
  return html`<rect class="face ${speaking && "speaking"}" x="${relative(x)}" y="${relative(y)}"
    width="${relative(width)}" height="${relative(height)}" rx="1%"/>`;
}

/** The shot's thumbnail, with the face that was judged. */
export function drawStill(id: string, { faces, evidence, label }: Shot, video: Size | null): Markup {
  const face = faces[evidence?.face ?? -1];
  const [width, height] = [video?.width ?? 16, video?.height ?? 9];
  return html`<svg class="still" viewBox="0 0 ${width} ${height}" aria-hidden="true">
    ${thumbnail(id)}${face && drawFace(face.box, label === "speech")}</svg>`;
}

export function drawHeading(shot: Shot, index: number, turns: readonly Turn[]): Markup {
  const speaker = mainSpeaker(turns, shot);
  return html`<span class="heading">
    <span class="badge">${labelName(shot)}${shot.confidence !== null && ` ${percent(shot.confidence)}`}</span>
    <span class="quiet">#${index + 1}${speaker && ` · ${speaker}`}</span>
    <span class="when">${spanText(shot)} <span class="quiet">${lengthOf(shot).toFixed(1)} s</span></span></span>`;
}

export function drawEvidence(shot: Shot): Markup {
  const rows = evidenceRows(shot).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  return html`<p class="reason">${reasonFor(shot)}</p>
    ${rows.length > 0 && html`<dl class="evidence">${rows}</dl>`}${shot.trace && drawTrace(shot.trace)}`;
}
