import type { Span } from "../../core/result.js";
import { spanAt } from "../../core/spans.js";
import type { Frame, MediaSink } from "../source.js";

/** Pushes frames, and the last picture again for each frame that the decoder was told to skip. */
export class Repeater {
  readonly #sink: MediaSink;
  readonly #times: Float64Array;
  readonly #spans: Span[];
  #held: Frame | undefined;
  #next = 0;

  constructor(sink: MediaSink, times: Float64Array, spans: Span[]) {
    this.#sink = sink;
    this.#times = times;
    this.#spans = spans;
  }

  pushFrame(frame: Frame): void {
    this.#repeat(this.#held ?? frame, frame.index as number);
    this.#next++;
    this.#sink.pushFrame(frame);
    this.#held = { ...frame, y: frame.y.slice(), u: frame.u.slice(), v: frame.v.slice() };
  }

  finish(): void {
    if (this.#held) this.#repeat(this.#held, this.#times.length);
  }

  #repeat(picture: Frame, until: number): void {
    for (; this.#next < until; this.#next++) {
      const [index, time] = [this.#next, this.#times[this.#next]];
      if (spanAt(this.#spans, time)) this.#sink.pushFrame({ ...picture, time, index, repeated: true });
    }
  }
}
