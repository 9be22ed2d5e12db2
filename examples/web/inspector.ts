import type { Shot, Turn } from "speechshot";
import { clamp } from "../../src/core/numbers.js";
import { html, relative } from "../../src/view/markup.js";
import { drawEvidence, drawHeading } from "../../src/view/shot.js";
import { element, fill } from "./dom.js";

/** Of a longer shot, the curves show this many seconds around the playhead, so that syllables stay apart. */
const TRACE_SECONDS = 8;

/** The verdict on the shot under the playhead, with its lips drawn over its loudness. */
export class Inspector {
  #shot?: Shot | null;

  constructor(seek: (time: number) => void) {
    element("inspector").onclick = ({ target, clientX, clientY }) => {
      const toScreen = (target as Element).closest<SVGSVGElement>(".trace svg")?.getScreenCTM();
      const trace = this.#shot?.trace;
      if (toScreen && trace)
        seek(trace.start + toScreen.inverse().transformPoint({ x: clientX, y: clientY }).x / trace.rate);
    };
  }

  show(shot: Shot | null, index: number, turns: Turn[], time: number): void {
    if (shot !== this.#shot) {
      this.#shot = shot;
      element("inspector").className = shot?.label ?? "";
      fill(
        "inspector",
        shot ? html`${drawHeading(shot, index, turns)}${drawEvidence(shot)}` : html`<p class="quiet">No shot here.</p>`,
      );
    }
    const curves = document.querySelector<SVGSVGElement>("#inspector .trace svg");
    if (!curves || !shot?.trace) return;
    const { start, rate, loudness } = shot.trace;
    const played = (time - start) * rate;
    const view = curves.viewBox.baseVal;
    view.width = clamp(loudness.length - 1, 1, TRACE_SECONDS * rate);
    view.x = Math.max(0, Math.min(played - view.width / 2, loudness.length - 1 - view.width));
    curves.style.setProperty("--played", relative((played - view.x) / view.width));
  }
}
