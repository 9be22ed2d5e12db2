import { DamageWarnings } from "../warnings.js";
import type { LogEntry } from "./ffmpeg.js";
import { SAME_FRAME_SECONDS } from "./parts.js";
import type { Probe } from "./probe.js";

// Decoders also log errors for harmless oddities, throughout sound files, so only these count.
const CONCEALED = /^concealing \d+|corrupt decoded frame|Could not find ref with POC|cu_qp_delta/;
const LOST = /Error while decoding stream|Error submitting packet to decoder|Decoding error|corrupt input packet/;
const CUT_SHORT = /partial file|File ended prematurely|Ignoring maximum wav data size|Truncating packet of size/;
const MARK = /^-?\d+\.0{6}$/;

/** Threads and reordering let a decoder report damage this many frames before the frame comes out. */
const LOOK_AHEAD_FRAMES = 16;

/** Follows ffmpeg's log to learn which frames are damaged, and where. */
export class DamageLog {
  readonly warnings = new DamageWarnings();
  cutShort = false;
  readonly #probe: Probe;
  /** Times of damaged frames that have not been asked about yet. */
  readonly #damaged: number[] = [];
  #lastMark = -Infinity;
  #suspectFrames = 0;
  /** Damage smears on until a key frame, where the picture jumps back. */
  #awaitingKey = false;

  constructor(probe: Probe) {
    this.#probe = probe;
  }

  /** `reached` is the latest time that has been delivered. */
  read({ context, level, text }: LogEntry, reached: number): void {
    if (level === "info" && MARK.test(text)) {
      this.#mark(Math.floor(Number(text) / 2) / 1000, Number(text) % 2 !== 0);
    } else if (CUT_SHORT.test(text)) {
      this.cutShort = true;
    } else if (CONCEALED.test(text) || LOST.test(text) || (level === "error" && context.includes(this.#probe.format))) {
      const stream = /(?:stream (?:#\d:)?|ist#\d:)(\d+)/.exec(context + text)?.[1];
      const { video, audio } = this.#probe;
      const inPicture = video !== null && Number(stream ?? video.id) === video.id;
      if (!inPicture && Number(stream ?? audio?.id) !== audio?.id) return;
      this.warnings.note(Math.max(reached, this.#lastMark));
      // What is lost before the first frame, as when a capture starts between key frames, leaves no trace in it.
      if (inPicture && (this.#lastMark > -Infinity || CONCEALED.test(text))) this.#suspectFrames = LOOK_AHEAD_FRAMES;
    }
  }

  /** Whether the log has got as far as the frame at this time. */
  covers(time: number): boolean {
    return this.#lastMark > time - SAME_FRAME_SECONDS;
  }

  /** To be asked in time order. */
  isDamaged(time: number): boolean {
    while (this.#damaged[0] < time - SAME_FRAME_SECONDS) this.#damaged.shift();
    return this.#damaged[0] < time + SAME_FRAME_SECONDS;
  }

  #mark(time: number, key: boolean): void {
    this.#lastMark = time;
    if (this.#suspectFrames > 0) {
      this.#suspectFrames--;
      this.#awaitingKey = true;
      this.#damaged.push(time);
    } else if (this.#awaitingKey && key) {
      this.#awaitingKey = false;
      this.#damaged.push(time);
    }
  }
}
