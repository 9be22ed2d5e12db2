import { sum } from "../core/numbers.js";
import type { Shot, Warning } from "../core/result.js";
import { lengthOf } from "../core/spans.js";
import { html, type Markup } from "./markup.js";
import type { Timeline } from "./timeline.js";
import { counted, LABEL_NAMES, shortTime } from "./words.js";

/** The key to the timeline's colours, with how much there is of each. */
export function drawLegend({ shots, turns }: Timeline): Markup {
  const kinds = Object.entries(LABEL_NAMES).map(([label, name]) => {
    const found = shots.filter((shot) => shot.label === label);
    return found.length > 0 && html`<li class="key ${label}">${name} <span class="quiet">${amount(found)}</span></li>`;
  });
  const voices = new Set(turns.map((turn) => turn.speaker)).size;
  const someOffScreen = turns.some((turn) => turn.onScreen === false);
  return html`<ul class="legend">${kinds}
    ${voices > 0 && html`<li>${counted(voices, "voice")} <span class="quiet">${someOffScreen && "hollow when off screen"}</span></li>`}
  </ul>`;
}

function amount(shots: Shot[]): string {
  return `${counted(shots.length, "shot")}, ${shortTime(sum(shots.map(lengthOf)), 0)}`;
}

export function drawWarnings(warnings: readonly Warning[]): Markup {
  return html`${warnings.map(({ message }) => html`<p class="warning">${message}</p>`)}`;
}
