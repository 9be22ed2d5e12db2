import type { Frame } from "../source.js";
import { DamageWarnings } from "../warnings.js";
import type { LogEntry } from "./ffmpeg.js";
import { MARK_FRAMES } from "./filters.js";
import { SAME_FRAME_SECONDS } from "./parts.js";
import type { Probe } from "./probe.js";

export type Condition = Pick<Frame, "damaged" | "healed">;

// Decoders also log errors for harmless oddities, throughout sound files, so only these count.
const CONCEALED = /^concealing \d+|corrupt decoded frame|Could not find ref with POC|cu_qp_delta/;
const UNDECODABLE = /Error while decoding stream|Error submitting packet to decoder|Decoding error/;
const CUT_SHORT = /partial file|File ended prematurely|Truncating packet of size/;
const MARK = /^-?\d+\.0{6}$/;

// Threads, queues and reordering let a report come this many frames before the frame that it concerns.
const DECODER_LEAD_FRAMES = 16;
const DEMUXER_LEAD_FRAMES = 64;
/** An interval of more frames than this, just after damage, is lost frames. */
const GAP_FRAMES = 2.5;

const SOUND: Condition = { damaged: false, healed: false };

/** Follows ffmpeg's log to learn which frames are damaged, and where. */
export class DamageLog {
  readonly warnings = new DamageWarnings();
  cutShort = false;
  /** A decoder complained before anything had come out. */
  failedFirst = false;
  /** How many complaints each stream has drawn. */
  readonly complaints = { video: 0, audio: 0 };
  readonly #probe: Probe;
  readonly #frameRate: number;

  // What the log has said, beyond the last frame that was asked about.
  /** Each has the time of the mark before it. */
  readonly #reports: { after: number; smears: boolean }[] = [];
  /** One is whole if nothing was reported just before it. */
  readonly #keys: { time: number; whole: boolean }[] = [];
  #lastMark = -Infinity;
  #smearedSinceMark = false;

  // The state at the last frame that was asked about.
  #lastFrame = Number.NaN;
  /** For how many more frames a smear may begin, and a gap be a loss. */
  #suspects = { smear: 0, gap: 0 };
  /** A smear lasts until a key frame, where the picture jumps back. */
  #awaitingKey = false;

  constructor(probe: Probe) {
    this.#probe = probe;
    this.#frameRate = probe.video?.frameRate ?? 0;
  }

  read({ context, level, text }: LogEntry): void {
    if (level === "info" && MARK.test(text)) {
      this.#mark(Math.floor(Number(text) / 2) / 1000, Number(text) % 2 !== 0);
    } else if (CUT_SHORT.test(text)) {
      this.cutShort = true;
    } else if (CONCEALED.test(text) || UNDECODABLE.test(text)) {
      // What is lost before the first frame, as when a capture starts between key frames, leaves no trace in it.
      this.#report(context + text, CONCEALED.test(text) || this.#lastMark > -Infinity);
    } else if (text.includes("corrupt input packet") || (level === "error" && context.includes(this.#probe.format))) {
      // A splice looks like this too, so the picture is trusted unless the decoder complains or frames are missing.
      this.#report(context + text, false);
    }
  }

  /** To be asked of every frame in turn, once the log has been read up to it. */
  conditionAt(time: number): Condition {
    const suspects = this.#suspects;
    for (; this.#reports[0]?.after < time - SAME_FRAME_SECONDS; this.#reports.shift()) {
      suspects.gap = MARK_FRAMES + DEMUXER_LEAD_FRAMES;
      if (this.#reports[0].smears) suspects.smear = MARK_FRAMES + DECODER_LEAD_FRAMES;
    }
    while (this.#keys[0]?.time < time - SAME_FRAME_SECONDS) this.#keys.shift();
    const key = this.#keys[0]?.time < time + SAME_FRAME_SECONDS ? this.#keys[0] : undefined;
    const afterGap = suspects.gap-- > 0 && (time - this.#lastFrame) * this.#frameRate > GAP_FRAMES;
    const smeared = suspects.smear-- > 0;
    this.#lastFrame = time;
    if (!smeared && !afterGap && !(key && this.#awaitingKey)) return SOUND;
    this.#awaitingKey = smeared || !key;
    return { damaged: true, healed: key?.whole ?? false };
  }

  #report(line: string, smears: boolean): void {
    const { video, audio } = this.#probe;
    // The file's name may come first in the line.
    const stream = Number(/.*(?:stream (?:#\d:)?|ist#\d:)(\d+)/.exec(line)?.[1] ?? (video ?? audio)?.id);
    if (stream !== video?.id && stream !== audio?.id) return;
    this.warnings.note(Math.max(0, this.#lastMark));
    this.failedFirst ||= this.#lastMark === -Infinity;
    this.complaints[stream === video?.id ? "video" : "audio"]++;
    if (stream !== video?.id) return;
    this.#reports.push({ after: this.#lastMark, smears });
    this.#smearedSinceMark ||= smears;
  }

  #mark(time: number, key: boolean): void {
    if (key) this.#keys.push({ time, whole: !this.#smearedSinceMark });
    this.#lastMark = time;
    this.#smearedSinceMark = false;
  }
}
