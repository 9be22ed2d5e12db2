import { AudioFrontEnd } from "../audio/front-end.js";
import { SpeechshotError } from "../core/errors.js";
import type { AnalysisOptions } from "../core/options.js";
import type { AudioInfo, Warning } from "../core/result.js";
import type { PixelBackend } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import type { Frame, MediaSink, Pcm, Streams } from "../media/source.js";
import { PictureSampler } from "../picture/sampler.js";
import { type DetectedShot, ShotDetector } from "../shots/detector.js";
import { FrameClock } from "./frame-clock.js";
import type { Observations } from "./observations.js";

const NO_AUDIO: Warning = { code: "NO_AUDIO", message: "there is no sound, so speech and speakers are unknown" };
const NO_VIDEO: Warning = { code: "NO_VIDEO", message: "there is no picture, so there are no shots" };

export interface Engines {
  wasm: Wasm;
  backend: PixelBackend;
}

/** The one pass over the media: frames and sound in, features out. */
export class Observer implements MediaSink {
  readonly #backend: PixelBackend;
  readonly #only: AnalysisOptions["only"];
  readonly #clock = new FrameClock();
  readonly #sampler: PictureSampler;
  readonly #shots: ShotDetector;
  readonly #sound: AudioFrontEnd;
  #heard: (AudioInfo & { end: number }) | undefined;

  constructor({ wasm, backend }: Engines, options: AnalysisOptions, onShot: (shot: DetectedShot) => void) {
    this.#backend = backend;
    this.#only = options.only;
    this.#sampler = new PictureSampler(wasm);
    this.#shots = new ShotDetector(wasm, backend, options, onShot);
    this.#sound = new AudioFrontEnd(wasm);
  }

  pushFrame(frame: Frame): void {
    const index = this.#clock.admit(frame);
    if (index === null || this.#only === "speakers") return;
    const thumbnail = this.#sampler.thumbnail(frame);
    this.#shots.push(thumbnail, { time: frame.time, index, damaged: frame.damaged, healed: frame.healed });
  }

  pushAudio(pcm: Pcm): void {
    const { time, sampleRate, channels, samples } = pcm;
    if (!Number.isFinite(time) || !(sampleRate > 0) || !Number.isInteger(channels) || samples.length % channels !== 0) {
      throw new SpeechshotError("INVALID_OPTION", "sound needs a finite time, a sample rate and whole channels");
    }
    this.#heard ??= { sampleRate, channels, end: 0 };
    this.#heard.end = Math.max(this.#heard.end, time + samples.length / channels / sampleRate);
    if (this.#only !== "shots") this.#sound.push(pcm);
  }

  backPressure(): Promise<void> | undefined {
    return this.#backend.backPressure();
  }

  /** `streams` is what the file said of itself, and `damage` what its decoder found. */
  async finish(streams: Streams | undefined, damage: Warning[]): Promise<Observations> {
    this.#sound.flush();
    this.#shots.flush();
    await this.#backend.drain();
    const [clock, heard, only] = [this.#clock, this.#heard, this.#only];
    const video = streams?.video ?? clock.describe();
    const audio = streams?.audio ?? (heard ? { sampleRate: heard.sampleRate, channels: heard.channels } : null);
    const sawFrames = clock.started && only !== "speakers";
    const warnings = [...damage];
    if (!heard && only !== "shots") warnings.push(NO_AUDIO);
    if (!clock.started && only !== "speakers") warnings.push(NO_VIDEO);
    const readUntil = Math.max(0, clock.end.time, heard?.end ?? 0);
    return {
      media: {
        duration: readUntil,
        video: video && { ...video, frames: only === "speakers" ? null : clock.end.frames },
        audio,
      },
      ...(sawFrames ? this.#shots.finish(clock.end) : { transitions: [], shots: [] }),
      audio: heard && only !== "shots" ? this.#sound.features : null,
      warnings,
    };
  }
}
