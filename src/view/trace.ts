import type { Trace } from "../core/result.js";
import { html, type Markup } from "./markup.js";

const HEIGHT = 100;

/** The lip opening as a line over the loudness as an area. */
export function drawTrace({ lipOpening, loudness }: Trace): Markup {
  const points = (values: number[]) => values.map((value, i) => `${i},${Math.round(HEIGHT * (1 - value))}`).join(" ");
  const last = Math.max(1, loudness.length - 1);
  return html`<figure class="trace">
    <svg viewBox="0 -4 ${last} ${HEIGHT + 4}" preserveAspectRatio="none" role="img" aria-label="Lip opening over loudness">
      <polygon class="loudness" points="0,${HEIGHT} ${points(loudness)} ${last},${HEIGHT}"/>
      <polyline class="lips" points="${points(lipOpening)}"/>
    </svg>
    <figcaption><span class="key lips">Lip opening</span><span class="key loudness">Loudness</span></figcaption>
  </figure>`;
}
