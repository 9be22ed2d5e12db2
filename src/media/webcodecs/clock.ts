import type { InputTrack } from "mediabunny";
import { inMicroseconds } from "../../core/numbers.js";

/** As in ffmpeg: a step beyond these many seconds is a break in the timestamps, not a gap in the stream. */
const LONGEST_GAP = 10;
const LONGEST_OVERLAP = 0.5;

/** Turns the tracks' timestamps into the time that a player shows. */
export class PlayerClock {
  jumped = false;
  readonly #mayJump: boolean;
  readonly #streams: Record<InputTrack["type"], { origin: number; end?: number }>;
  #latestOrigin: number;

  /** Only in a broadcast stream, which `mayJump`, does the clock count on through a break. */
  constructor(origin: number, mayJump: boolean) {
    this.#mayJump = mayJump;
    this.#latestOrigin = origin;
    this.#streams = { video: { origin }, audio: { origin }, subtitle: { origin } };
  }

  /** To be asked once for each sample, in each stream's order. */
  timeOf(type: InputTrack["type"], timestamp: number, duration: number): number {
    const stream = this.#streams[type];
    const { end } = stream;
    if (this.#mayJump && end !== undefined) {
      const follows = (origin: number) =>
        timestamp - origin - end < LONGEST_GAP && end - timestamp + origin < LONGEST_OVERLAP;
      if (!follows(stream.origin)) {
        // The stream that meets the break second takes the first one's correction, to stay in step with it.
        if (!follows(this.#latestOrigin)) this.#latestOrigin = timestamp - end;
        stream.origin = this.#latestOrigin;
        this.jumped = true;
      }
    }
    const time = inMicroseconds(timestamp - stream.origin);
    stream.end = time + duration;
    return time;
  }
}
