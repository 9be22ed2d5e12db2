// What every decoder says of a damaged file, in the same words.
import { SpeechshotError } from "../core/errors.js";
import type { Warning } from "../core/result.js";

/** Damage that follows damage within this many seconds shares its warning. */
const EPISODE_SECONDS = 5;
const MOST_WARNINGS = 20;

/** Streams and their stated duration differ by less than this in a sound file. */
export const DURATION_SLACK_SECONDS = 1;

export const TIMESTAMP_JUMP: Warning = {
  code: "TIMESTAMP_JUMP",
  message: "the timestamps jump: times count on through the jump",
};

export class DamageWarnings {
  readonly list: Warning[] = [];
  #lastDamage = -Infinity;

  note(time: number): void {
    if (time - this.#lastDamage > EPISODE_SECONDS && this.list.length < MOST_WARNINGS) {
      const where = `${time.toFixed(1)} s${this.list.length === MOST_WARNINGS - 1 ? ", and perhaps later too" : ""}`;
      this.list.push({ code: "DAMAGED", message: `the file is damaged at about ${where}`, time });
    }
    this.#lastDamage = time;
  }
}

export function cutShortAt(time: number): Warning {
  return { code: "TRUNCATED", message: `the file is cut short at ${time.toFixed(1)} s`, time };
}

export function undecodable(kinds: string[]): SpeechshotError {
  const message = `none of its ${kinds.join(" or ")} can be decoded: it is damaged, cut short or encrypted`;
  return new SpeechshotError("DECODER_FAILED", message);
}

/** A warning for each stream that was read but gave nothing, or an error where that is all of them. */
export function lostStreams<Kind extends string>(read: Kind[], decoded: Record<Kind, number>): Warning[] {
  const lost = read.filter((kind) => decoded[kind] === 0);
  if (read.length > 0 && lost.length === read.length) throw undecodable(lost);
  return lost.map((kind) => ({ code: "DAMAGED", message: `none of the ${kind} could be decoded` }));
}
