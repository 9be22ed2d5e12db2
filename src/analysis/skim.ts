import { SpeechshotError } from "../core/errors.js";
import type { Warning } from "../core/result.js";
import { EVERYTHING } from "../core/spans.js";
import type { Wasm } from "../kernels/wasm.js";
import type { Frame, MediaReader, MediaSink, MediaSource, ReadRequest, Streams } from "../media/source.js";
import { type Edit, placeCuts } from "./place-cuts.js";
import { CannotSkim, Survey } from "./survey.js";

/**
 * The fast scan, for shots alone on a seekable source: its key frames first, then the frames that others lean on where
 * neighbouring key frames differ, and last the frames that were skipped just before a cut.
 */
export class Skim implements MediaReader {
  readonly #source: MediaSource;
  readonly #wasm: Wasm;
  readonly #signal: AbortSignal | undefined;
  readonly #lastDecoded = new Map<number, number>();

  constructor(source: MediaSource, wasm: Wasm, signal?: AbortSignal) {
    this.#source = source;
    this.#wasm = wasm;
    this.#signal = signal;
  }

  async read(asked: ReadRequest, connect: (streams: Streams) => Promise<MediaSink>): Promise<Warning[]> {
    const source = this.#source;
    const request = { ...asked, rough: true };
    const survey = new Survey(this.#wasm, (request.spans ?? EVERYTHING)[0], this.#signal);
    try {
      const damage = await source.read({ ...request, keyFramesOnly: true }, async () => survey);
      if (damage.length > 0) throw new CannotSkim();
    } catch (error) {
      // Where no key frame decodes, a full read finds what does, or the cause.
      const failed = error instanceof SpeechshotError && error.code === "DECODER_FAILED";
      if (failed || error instanceof CannotSkim) return source.read(request, connect);
      throw error;
    }
    const { spans, standIns } = survey.plan();
    return source.read({ ...request, spans, sparse: true }, async (streams) =>
      this.#filling(await connect(streams), standIns),
    );
  }

  /** Corrects what was found in the frames of `read`. */
  placeCuts(edit: Edit): Promise<void> {
    return placeCuts(this.#source, this.#wasm, edit, this.#lastDecoded);
  }

  /** The sink, which also gets each stand-in at its time. Where frames were repeated is noted on the way. */
  #filling(sink: MediaSink, standIns: Frame[]): MediaSink {
    let decoded = 0;
    let repeating = false;
    return {
      pushFrame: (frame) => {
        while (standIns.length > 0 && standIns[0].time < frame.time) sink.pushFrame(standIns.shift() as Frame);
        sink.pushFrame(frame);
        if (repeating && !frame.repeated) this.#lastDecoded.set(frame.time, decoded);
        repeating = frame.repeated === true;
        if (!repeating) decoded = frame.time;
      },
      pushAudio: (pcm) => sink.pushAudio(pcm),
      backPressure: () => sink.backPressure(),
    };
  }
}
