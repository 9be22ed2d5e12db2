import { clamp } from "../core/numbers.js";
import type { Rational, VideoInfo } from "../core/result.js";
import { hoursMinutesSeconds, padded } from "./text.js";

export const TIMECODE_PATTERN = /^\d\d:[0-5]\d:[0-5]\d[:;]\d{2,3}$/;

/** For a file without a picture. */
const DEFAULT_RATE: Rational = { numerator: 25, denominator: 1 };
const NTSC_SLOWDOWN = 1000 / 1001;
/** A header's rate lies this near an NTSC rate where it means one, as 29.97 and 2997/100 do. */
const NTSC_TOLERANCE = 0.0003;

type Timing = Pick<VideoInfo, "exactFrameRate" | "startTimecode">;

/** Turns times into frame numbers, and those into SMPTE timecode. */
export class Timebase {
  /** Frames a second: a whole number or its NTSC form. Timecode has no others, so a variable rate takes the nearest. */
  readonly rate: number;
  /** Drop-frame counting exists at 29.97 and its multiples, and is used where the start timecode uses it. */
  readonly dropFrame: boolean;
  /** The frame number that the start timecode stands for. */
  readonly origin: number;
  /** Frame labels in each second of timecode. */
  readonly #labels: number;
  /** Labels left out at the start of each minute but the tenth. */
  readonly #dropped: number;

  constructor(video: Timing | null) {
    const { numerator, denominator } = video?.exactFrameRate ?? DEFAULT_RATE;
    const stated = numerator / denominator;
    this.#labels = Math.max(1, Math.round(stated));
    const ntsc = Math.abs(stated / this.#labels - NTSC_SLOWDOWN) < NTSC_TOLERANCE;
    this.rate = ntsc ? (this.#labels * 1000) / 1001 : this.#labels;
    const start = video?.startTimecode ?? "00:00:00:00";
    this.dropFrame = ntsc && this.#labels % 30 === 0 && start.includes(";");
    this.#dropped = this.dropFrame ? this.#labels / 15 : 0;
    this.origin = this.frameOf(start);
  }

  /** The frame number at a time on the player's clock, counted from 00:00:00:00. */
  frameAt(time: number): number {
    return this.origin + Math.max(0, Math.round(time * this.rate));
  }

  /** The number of the frame with this timecode, or of the nearest within its second where there is no such label. */
  frameOf(timecode: string): number {
    const [hours, minutes, seconds, frames] = timecode.split(/[:;]/).map(Number);
    const allMinutes = hours * 60 + minutes;
    const firstLabel = seconds === 0 && minutes % 10 !== 0 ? this.#dropped : 0;
    const label = (allMinutes * 60 + seconds) * this.#labels + clamp(frames, firstLabel, this.#labels - 1);
    return label - this.#dropped * (allMinutes - Math.floor(allMinutes / 10));
  }

  /** Wraps at midnight. */
  timecode(frame: number): string {
    const shortMinute = this.#labels * 60 - this.#dropped;
    const tenMinutes = shortMinute * 10 + this.#dropped;
    const shortMinutesBegun = Math.max(0, Math.floor(((frame % tenMinutes) - this.#dropped) / shortMinute));
    const label = frame + this.#dropped * (9 * Math.floor(frame / tenMinutes) + shortMinutesBegun);
    const seconds = Math.floor(label / this.#labels) % 86400;
    return `${hoursMinutesSeconds(seconds)}${this.dropFrame ? ";" : ":"}${padded(label % this.#labels)}`;
  }
}
