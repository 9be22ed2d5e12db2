import type { Frame } from "../source.js";
import { DamageWarnings } from "../warnings.js";
import type { LogEntry } from "./ffmpeg.js";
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
  readonly #probe: Probe;
  /** Frames that are not sound, and have not been asked about yet. */
  readonly #unsound: { time: number; condition: Condition }[] = [];
  #lastMark = -Infinity;
  /** How many more frames may be smeared, and how many may come after a gap. */
  #suspects = { smear: 0, gap: 0 };
  /** A smear lasts until a key frame, where the picture jumps back. */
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
    } else if (CONCEALED.test(text) || UNDECODABLE.test(text)) {
      // What is lost before the first frame, as when a capture starts between key frames, leaves no trace in it.
      this.#report(context + text, reached, CONCEALED.test(text) || this.#lastMark > -Infinity);
    } else if (text.includes("corrupt input packet") || (level === "error" && context.includes(this.#probe.format))) {
      // A splice looks like this too, so the picture is trusted unless the decoder complains or frames are missing.
      this.#report(context + text, reached, false);
    }
  }

  /** Whether the log has got as far as the frame at this time. */
  covers(time: number): boolean {
    return this.#lastMark > time - SAME_FRAME_SECONDS;
  }

  /** To be asked in time order. */
  conditionAt(time: number): Condition {
    while (this.#unsound[0]?.time < time - SAME_FRAME_SECONDS) this.#unsound.shift();
    return this.#unsound[0]?.time < time + SAME_FRAME_SECONDS ? this.#unsound[0].condition : SOUND;
  }

  #report(line: string, reached: number, smears: boolean): void {
    const { video, audio } = this.#probe;
    const stream = Number(/(?:stream (?:#\d:)?|ist#\d:)(\d+)/.exec(line)?.[1] ?? (video ?? audio)?.id);
    if (stream !== video?.id && stream !== audio?.id) return;
    this.warnings.note(this.#lastMark >= 0 ? this.#lastMark : reached);
    if (stream !== video?.id) return;
    this.#suspects.gap = DEMUXER_LEAD_FRAMES;
    if (smears) this.#suspects.smear = DECODER_LEAD_FRAMES;
  }

  #mark(time: number, key: boolean): void {
    const skipped = (time - this.#lastMark) * (this.#probe.video?.frameRate ?? 0);
    const afterGap = this.#suspects.gap-- > 0 && skipped > GAP_FRAMES && Number.isFinite(skipped);
    const justReported = this.#suspects.smear === DECODER_LEAD_FRAMES;
    const suspect = this.#suspects.smear-- > 0 || afterGap;
    this.#lastMark = time;
    if (suspect || (key && this.#awaitingKey)) {
      this.#unsound.push({ time, condition: { damaged: true, healed: key && !justReported } });
      this.#awaitingKey = this.#suspects.smear >= 0 || !key;
    }
  }
}
