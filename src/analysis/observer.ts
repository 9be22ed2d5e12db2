import { AudioFrontEnd } from "../audio/front-end.js";
import type { AnalysisOptions } from "../core/options.js";
import type { AudioInfo, Warning } from "../core/result.js";
import { type FaceNetworks, loadFaceNetworks } from "../faces/networks.js";
import { openPixelBackend } from "../kernels/open-backend.js";
import type { PixelBackend } from "../kernels/pixel-backend.js";
import { Wasm } from "../kernels/wasm.js";
import type { FaceTrack } from "../lips/face-track.js";
import { TrackList } from "../lips/track-list.js";
import type { MediaSink, Pcm, Streams } from "../media/source.js";
import { PictureSampler } from "../picture/sampler.js";
import type { Host } from "../platform/platform.js";
import { type DetectedShot, ShotDetector } from "../shots/detector.js";
import { READINGS, type WatchedFrame } from "./chapters.js";
import { checkFrame, checkPcm, TimeRange } from "./check-media.js";
import { FaceWatcher } from "./face-watcher.js";
import { FrameClock } from "./frame-clock.js";
import type { Observations } from "./observations.js";

const NO_AUDIO: Warning = { code: "NO_AUDIO", message: "there is no sound, so speech and speakers are unknown" };
const NO_VIDEO: Warning = { code: "NO_VIDEO", message: "there is no picture, so there are no shots" };

export interface AnalyserOptions extends AnalysisOptions {
  /** What the container says of its streams. Without it, the result describes what was pushed. */
  streams?: Streams;
}

/** The one pass over the media: frames and sound in, features out. */
export class Observer implements MediaSink {
  readonly wasm: Wasm;
  readonly backend: PixelBackend;
  readonly sound: AudioFrontEnd;
  /** Hears of each shot a few seconds after it ends. */
  onShot: ((shot: DetectedShot) => void) | undefined;
  readonly #only: AnalysisOptions["only"];
  readonly #streams: Streams | undefined;
  readonly #clock = new FrameClock();
  readonly #times = new TimeRange();
  readonly #sampler: PictureSampler;
  readonly #shots: ShotDetector;
  readonly #faces: FaceWatcher | undefined;
  readonly #trackList = new TrackList();
  #heard: (AudioInfo & { end: number }) | undefined;

  static async create(host: Host, options: AnalyserOptions): Promise<Observer> {
    const { only, streams } = options;
    const needsFaces = only === undefined && streams?.video !== null && streams?.audio !== null;
    const [module, networks] = await Promise.all([
      host.kernels(),
      needsFaces ? loadFaceNetworks(() => host.faceWeights()) : undefined,
    ]);
    const wasm = new Wasm(module);
    return new Observer(
      wasm,
      await openPixelBackend(wasm, options, () => host.gpu(options.backend)),
      networks,
      options,
    );
  }

  private constructor(wasm: Wasm, backend: PixelBackend, networks: FaceNetworks | undefined, options: AnalyserOptions) {
    this.wasm = wasm;
    this.backend = backend;
    this.sound = new AudioFrontEnd(wasm);
    this.#only = options.only;
    this.#streams = options.streams;
    this.#sampler = new PictureSampler(wasm);
    this.#shots = new ShotDetector(wasm, backend, options, (shot) => this.onShot?.(shot));
    this.#faces =
      networks && new FaceWatcher(wasm, backend, networks, this.#sampler, (read) => this.#trackList.add(read));
  }

  /** So far. Undefined where faces are not looked at. */
  get tracks(): FaceTrack[] | undefined {
    return this.#faces && this.#trackList.tracks;
  }

  pushFrame(frame: WatchedFrame): void {
    checkFrame(frame);
    this.#times.include(frame.time);
    const index = this.#clock.admit(frame);
    if (index === null || this.#only === "speakers") return;
    const thumbnail = this.#sampler.thumbnail(frame);
    this.#shots.push(thumbnail, { time: frame.time, index, damaged: frame.damaged, healed: frame.healed });
    const readings = frame[READINGS];
    if (readings) for (const reading of readings) this.#trackList.add(reading);
    else this.#faces?.push(frame, thumbnail);
  }

  pushAudio(pcm: Pcm): void {
    checkPcm(pcm);
    const { time, sampleRate, channels, samples } = pcm;
    this.#times.include(time);
    this.#heard ??= { sampleRate, channels, end: 0 };
    this.#heard.end = Math.max(this.#heard.end, time + samples.length / channels / sampleRate);
    if (this.#only !== "shots") this.sound.push(pcm);
  }

  backPressure(): Promise<void> | undefined {
    return this.backend.backPressure();
  }

  dispose(): void {
    this.backend.dispose();
  }

  /** `damage` is what the decoder found. */
  async finish(damage: Warning[]): Promise<Observations> {
    this.sound.flush();
    this.#shots.flush();
    this.#faces?.endChapter(this.#clock.end.time);
    await this.backend.drain();
    const [clock, heard, only, streams] = [this.#clock, this.#heard, this.#only, this.#streams];
    const video = streams?.video ?? clock.describe();
    const audio = streams?.audio ?? (heard ? { sampleRate: heard.sampleRate, channels: heard.channels } : null);
    const sawFrames = clock.started && only !== "speakers";
    const warnings = [...damage, ...clock.warnings];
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
      tracks: sawFrames ? (this.tracks ?? null) : null,
      audio: heard && only !== "shots" ? this.sound.features : null,
      warnings,
    };
  }
}
