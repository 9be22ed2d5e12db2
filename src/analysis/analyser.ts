import { SpeechshotError } from "../core/errors.js";
import type { AnalysisOptions, RunInfo } from "../core/options.js";
import type { ScanResult, Warning } from "../core/result.js";
import { openPixelBackend } from "../kernels/open-backend.js";
import { Wasm } from "../kernels/wasm.js";
import type { Frame, MediaSink, Pcm, Streams } from "../media/source.js";
import type { Host } from "../platform/platform.js";
import { checkOptions } from "./check-options.js";
import { decide, shotOf } from "./decide.js";
import { type Engines, Observer } from "./observer.js";
import { tidy } from "./tidy.js";

export interface AnalyserOptions extends AnalysisOptions {
  /** What the container says of its streams. Without it, the result describes what was pushed. */
  streams?: Streams;
}

/**
 * Takes frames and sound from any decoder or live source. Push each stream in time order, the two within a few
 * seconds of each other. On WASM a push does all its work before it returns.
 */
export class Analyser implements MediaSink {
  readonly #engines: Engines;
  readonly #options: AnalyserOptions;
  #observer: Observer | undefined;

  static async create(platform: Host, options: AnalyserOptions): Promise<Analyser> {
    checkOptions(options);
    const wasm = new Wasm(await platform.kernels());
    const backend = await openPixelBackend(wasm, options, () => platform.gpu(options.backend));
    return new Analyser({ wasm, backend }, options);
  }

  private constructor(engines: Engines, options: AnalyserOptions) {
    this.#engines = engines;
    this.#options = options;
    this.#observer = new Observer(engines, options, (shot) =>
      options.onEvent?.(tidy({ type: "shot", shot: shotOf(shot) })),
    );
  }

  /** Where the pixel kernels are running. */
  get backend(): RunInfo["backend"] {
    return this.#engines.backend.name;
  }

  pushFrame(frame: Frame): void {
    this.#open().pushFrame(frame);
  }

  pushAudio(pcm: Pcm): void {
    this.#open().pushAudio(pcm);
  }

  /** A promise to await before pushing more, while the GPU is behind. */
  backPressure(): Promise<void> | undefined {
    return this.#engines.backend.backPressure();
  }

  /** Ends the input and gives the final result, with any warnings from the decoder in it. */
  async finish(warnings: Warning[] = []): Promise<ScanResult> {
    const observer = this.#open();
    this.#observer = undefined;
    try {
      return tidy(decide(await observer.finish(this.#options.streams, warnings)));
    } finally {
      this.dispose();
    }
  }

  /** Gives up without a result, and frees the GPU's buffers. */
  dispose(): void {
    this.#observer = undefined;
    this.#engines.backend.dispose();
  }

  #open(): Observer {
    if (!this.#observer) throw new SpeechshotError("INVALID_OPTION", "this analyser has finished");
    return this.#observer;
  }
}
