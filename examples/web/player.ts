import type { Box, Face, Shot } from "speechshot";
import { clamp } from "../../src/core/numbers.js";
import { firstPassing } from "../../src/core/spans.js";
import { html } from "../../src/view/markup.js";
import { drawFace } from "../../src/view/shot.js";
import { type Clip, INTO_FRAME } from "./clip.js";
import { element, fill } from "./dom.js";

/** Within this many seconds of a shot's start, "previous" means the shot before. */
const JUST_STARTED = 0.5;

/** The video, its face outlines and its transport. */
export class Player {
  readonly video = element<HTMLVideoElement>("video");
  readonly #speechOnly = element<HTMLInputElement>("speech-only");
  readonly #onTime: () => void;
  #clip?: Clip;
  #animation = 0;

  constructor(onTime: () => void) {
    const { video } = this;
    this.#onTime = onTime;
    for (const event of ["play", "pause", "seeking", "timeupdate", "loadedmetadata", "emptied", "error"]) {
      video.addEventListener(event, () => this.refresh());
    }
    video.onclick = element("play").onclick = () => this.toggle();
    element("previous").onclick = () => this.stepShot(-1);
    element("next").onclick = () => this.stepShot(1);
  }

  load(clip: Clip): void {
    this.#clip = clip;
    this.video.src = clip.url;
  }

  /** The index of the shot under the playhead, or -1 where the scan has not reached it. */
  get shotIndex(): number {
    const shots = this.#clip?.shots ?? [];
    const index = firstPassing(shots, (shot) => shot.end > this.video.currentTime);
    return index < shots.length ? index : this.#clip?.result ? index - 1 : -1;
  }

  seek(time: number): void {
    this.video.currentTime = Math.max(0, time + INTO_FRAME);
    this.refresh();
  }

  toggle(): void {
    if (this.video.paused) this.#play();
    else this.video.pause();
  }

  #play(): void {
    const [first] = this.#playable();
    if (first && this.#speechOnly.checked && !this.#upcoming()) this.seek(first.start);
    // It rejects when paused again at once, or for a clip that the page already says it cannot play.
    this.video.play().catch(() => {});
  }

  stepShot(direction: 1 | -1): void {
    const now = this.video.currentTime;
    const shot =
      direction > 0
        ? this.#playable().find(({ start }) => start > now)
        : this.#playable().findLast(({ start }) => start < now - JUST_STARTED);
    if (shot) this.seek(shot.start);
  }

  stepFrames(count: number): void {
    const rate = this.#clip?.result?.media.video?.frameRate ?? 25;
    this.video.pause();
    this.seek((Math.floor(this.video.currentTime * rate) + count) / rate);
  }

  refresh(): void {
    const { video } = this;
    if (!video.paused && this.#speechOnly.checked) this.#skipToSpeech();
    element("play").classList.toggle("playing", !video.paused);
    element("play").ariaLabel = video.paused ? "Play" : "Pause";
    element("unplayable").hidden = !video.error;
    element("faces").setAttribute("viewBox", `0 0 ${video.videoWidth} ${video.videoHeight}`);
    const time = video.currentTime;
    const holdsTime = ({ start, end }: { start: number; end: number }) => start <= time && time < end;
    const faces = this.#clip?.shots[this.shotIndex]?.faces.filter(holdsTime) ?? [];
    fill("faces", html`${faces.map((face) => drawFace(boxAt(face, time), face.speaking.some(holdsTime)))}`);
    this.#onTime();
    cancelAnimationFrame(this.#animation);
    if (!video.paused) this.#animation = requestAnimationFrame(() => this.refresh());
  }

  #playable(): Shot[] {
    return this.#clip?.shots.filter(({ label }) => label === "speech" || !this.#speechOnly.checked) ?? [];
  }

  #upcoming(): Shot | undefined {
    return this.#playable().find(({ end }) => end > this.video.currentTime);
  }

  #skipToSpeech(): void {
    const next = this.#upcoming();
    if (!next) this.video.pause();
    else if (next.start > this.video.currentTime) this.video.currentTime = next.start + INTO_FRAME;
  }
}

function boxAt({ path = [], box }: Face, time: number): Box {
  if (path.length < 2) return box;
  const index = clamp(
    firstPassing(path, (point) => point.time > time),
    1,
    path.length - 1,
  );
  const [from, to] = [path[index - 1], path[index]];
  const share = clamp((time - from.time) / (to.time - from.time), 0, 1);
  const between = (side: keyof Box) => from.box[side] + share * (to.box[side] - from.box[side]);
  return { x: between("x"), y: between("y"), width: between("width"), height: between("height") };
}
