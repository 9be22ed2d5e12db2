import type { Shot } from "speechshot";
import { Timebase } from "speechshot/export";
import { html, relative } from "../../src/view/markup.js";
import { drawHeading, drawStill } from "../../src/view/shot.js";
import { drawLegend, drawWarnings } from "../../src/view/summary.js";
import { shotId, thumbnailDefinition } from "../../src/view/thumbnails.js";
import { drawTimeline, type Timeline } from "../../src/view/timeline.js";
import { mediaText, shortTime } from "../../src/view/words.js";
import type { Clip } from "./clip.js";
import { element, fill, onChoice } from "./dom.js";
import { Inspector } from "./inspector.js";
import { Player } from "./player.js";

const PIXELS_PER_TICK = 90;
/** How much of the clip the timeline shows at full zoom. */
const CLOSEST_SECONDS = 5;

/** The player, the timeline, the shot under the playhead and the list of shots, kept in step. */
export class Workspace {
  readonly player = new Player(() => this.#drawPlayhead());
  readonly #inspector = new Inspector((time) => this.player.seek(time));
  readonly #seek = element<HTMLInputElement>("seek");
  readonly #zoom = element<HTMLInputElement>("zoom");
  #clip?: Clip;
  /** The shots that have cards. */
  #listed: Shot[] = [];
  #pending = 0;

  constructor() {
    this.#seek.oninput = () => this.player.seek(this.#seek.valueAsNumber);
    this.#zoom.oninput = window.onresize = this.player.video.ondurationchange = () => this.redraw();
    onChoice("cards", (index) => this.player.seek(this.#listed[Number(index)].start));
  }

  show(clip: Clip): void {
    this.#clip = clip;
    this.#zoom.value = "0";
    this.#clearCards();
    this.player.load(clip);
    this.redraw();
  }

  /** Draws once before the next paint, however often it is called. */
  redraw(): void {
    cancelAnimationFrame(this.#pending);
    this.#pending = requestAnimationFrame(() => this.#clip && this.#draw(this.#clip));
  }

  get #duration(): number {
    const { duration } = this.player.video;
    return (
      this.#clip?.result?.media.duration ??
      (Number.isFinite(duration) ? duration : (this.#clip?.shots.at(-1)?.end ?? 0))
    );
  }

  #draw(clip: Clip): void {
    const { shots, speakerChanges, result, file } = clip;
    const timeline: Timeline = { duration: this.#duration, shots, speakerChanges, turns: result?.turns ?? [] };
    const zoom = Math.max(1, timeline.duration / CLOSEST_SECONDS) ** this.#zoom.valueAsNumber;
    element("track").style.setProperty("--zoom", String(zoom));
    element("file-name").textContent = result ? `${file.name} · ${mediaText(result.media)}` : file.name;
    this.#seek.max = String(timeline.duration);
    fill("timeline", drawTimeline(timeline, { ticks: element("track").clientWidth / PIXELS_PER_TICK }));
    fill("legend", drawLegend(timeline));
    fill("warnings", drawWarnings(result?.warnings ?? []));
    if (this.#listed[0] !== shots[0]) this.#clearCards();
    for (const shot of shots.slice(this.#listed.length)) void this.#addCard(clip, shot);
    this.player.refresh();
  }

  #clearCards(): void {
    this.#listed = [];
    element("cards").replaceChildren();
    element("thumbnails").replaceChildren();
  }

  async #addCard(clip: Clip, shot: Shot): Promise<void> {
    const index = this.#listed.push(shot) - 1;
    const id = shotId("", index);
    const { videoWidth: width, videoHeight: height } = this.player.video;
    const size = clip.result?.media.video ?? (width > 0 ? { width, height } : null);
    const card = html`<li><button type="button" class="card ${shot.label}" data-value="${index}">
      ${drawStill(id, shot, size)}${drawHeading(shot, index, clip.result?.turns ?? [])}</button></li>`;
    element("cards").insertAdjacentHTML("beforeend", card.toString());
    const definition = thumbnailDefinition(id, await clip.thumbnail(shot), size);
    if (this.#listed[index] === shot)
      element("thumbnails").insertAdjacentHTML("beforeend", html`${definition}`.toString());
  }

  #drawPlayhead(): void {
    const time = this.player.video.currentTime;
    const share = time / (this.#duration || 1);
    const video = this.#clip?.result?.media.video;
    const timebase = video && new Timebase(video);
    fill(
      "clock",
      html`${shortTime(time)} / ${shortTime(this.#duration)}
      <span class="quiet">${timebase && `· ${timebase.timecode(timebase.origin + Math.floor(time * timebase.rate))}`}</span>`,
    );
    this.#seek.valueAsNumber = time;
    this.#seek.ariaValueText = shortTime(time);
    element("playhead").style.setProperty("--played", relative(share));
    const scroller = element("scroller");
    const left = share * scroller.scrollWidth - scroller.scrollLeft;
    if (left < 0 || left > scroller.clientWidth) scroller.scrollLeft += left - scroller.clientWidth / 4;
    const index = this.player.shotIndex;
    this.#inspector.show(this.#clip?.shots[index] ?? null, index, this.#clip?.result?.turns ?? [], time);
    const card = document.querySelector(`#cards [data-value="${index}"]`);
    if (card?.ariaCurrent) return;
    document.querySelector("#cards [aria-current]")?.removeAttribute("aria-current");
    card?.setAttribute("aria-current", "true");
  }
}
