import { SpeechshotError } from "../core/errors.js";
import type { RunInfo } from "../core/options.js";
import type { ScanResult, Warning } from "../core/result.js";
import type { Frame, MediaSink, Pcm } from "../media/source.js";
import { loadModel, type Model } from "../model/model.js";
import type { Host } from "../platform/platform.js";
import { checkOptions } from "./check-options.js";
import { decide, type Listeners, listenersFor } from "./decide.js";
import { LiveEvents } from "./live.js";
import { type AnalyserOptions, Observer } from "./observer.js";
import { tidy } from "./tidy.js";

export type { AnalyserOptions };

/**
 * Takes frames and sound from any decoder or live source. Push each stream in time order, the two within a few
 * seconds of each other. On WASM a push does all its work before it returns.
 */
export class Analyser implements MediaSink {
  readonly #observer: Observer;
  readonly #options: AnalyserOptions;
  readonly #listeners: Listeners | undefined;
  readonly #live: LiveEvents | undefined;
  #finished = false;

  static async create(host: Host, options: AnalyserOptions): Promise<Analyser> {
    checkOptions(options);
    const model = options.only === "shots" ? undefined : await loadModel(options.model);
    return new Analyser(await Observer.create(host, options), model, options);
  }

  private constructor(observer: Observer, model: Model | undefined, options: AnalyserOptions) {
    this.#observer = observer;
    this.#options = options;
    this.#listeners = model && listenersFor(observer.wasm, observer.sound.features, model, options);
    this.#live = options.onEvent && new LiveEvents(this.#listeners, options);
    observer.onShot = (shot) => this.#live?.shot(shot, observer.tracks);
  }

  /** Where the pixel kernels are running. */
  get backend(): RunInfo["backend"] {
    return this.#observer.backend.name;
  }

  pushFrame(frame: Frame): void {
    this.#checkOpen();
    this.#observer.pushFrame(frame);
  }

  pushAudio(pcm: Pcm): void {
    this.#checkOpen();
    this.#observer.pushAudio(pcm);
    this.#listeners?.voices.keepUp();
    this.#live?.heard(false);
  }

  /** A promise to await before pushing more, while the GPU is behind. */
  backPressure(): Promise<void> | undefined {
    return this.#observer.backPressure();
  }

  /** Ends the input and gives the final result, with any warnings from the decoder in it. */
  async finish(warnings: Warning[] = []): Promise<ScanResult> {
    this.#checkOpen();
    this.#finished = true;
    try {
      const observations = await this.#observer.finish(warnings);
      this.#live?.heard(true);
      return tidy(decide(observations, this.#listeners, this.#options));
    } finally {
      this.dispose();
    }
  }

  /** Gives up without a result, and frees the GPU's buffers. */
  dispose(): void {
    this.#finished = true;
    this.#observer.dispose();
  }

  #checkOpen(): void {
    if (this.#finished) throw new SpeechshotError("INVALID_OPTION", "this analyser has finished");
  }
}
