import { CHAPTER_SECONDS } from "../../analysis/chapters.js";
import { FaceWatcher } from "../../analysis/face-watcher.js";
import { firstPassing } from "../../core/spans.js";
import type { FaceNetworks } from "../../faces/networks.js";
import type { Wasm } from "../../kernels/wasm.js";
import { WasmBackend } from "../../kernels/wasm-backend.js";
import type { FaceReading } from "../../lips/reader.js";
import type { Frame, MediaReader } from "../../media/source.js";
import { THUMBNAIL_BYTES } from "../../picture/geometry.js";
import { PictureSampler } from "../../picture/sampler.js";

/** The next chapter may have a frame more. */
const SLACK_BYTES = THUMBNAIL_BYTES;

/** All that the analysis needs of one chapter's frames. */
export interface Chapter {
  frames: Pick<Frame, "time" | "duration" | "index">[];
  thumbnails: Uint8Array<ArrayBuffer>;
  readings: FaceReading[];
  /** Of the decoded frames, where there are any. */
  size: string | undefined;
}

/** Decodes chapters of one file, and watches their faces. */
export class ChapterWatcher {
  readonly #wasm: Wasm;
  readonly #reader: MediaReader;
  readonly #times: Float64Array;
  readonly #sampler: PictureSampler;
  readonly #faces: FaceWatcher;
  readonly #readings: FaceReading[] = [];

  /** `times` are those of all the file's frames. */
  constructor(wasm: Wasm, networks: FaceNetworks, reader: MediaReader, times: Float64Array) {
    this.#wasm = wasm;
    this.#reader = reader;
    this.#times = times;
    this.#sampler = new PictureSampler(wasm);
    this.#faces = new FaceWatcher(wasm, new WasmBackend(wasm), networks, this.#sampler, (read) =>
      this.#readings.push(read),
    );
  }

  /** Throws unless exactly the listed frames come, undamaged. `spare` is memory to use again. */
  async watch(number: number, spare: ArrayBuffer | undefined): Promise<Chapter> {
    const span = { start: number * CHAPTER_SECONDS, end: (number + 1) * CHAPTER_SECONDS };
    const [first, end] = [span.start, span.end].map((edge) => firstPassing(this.#times, (time) => time >= edge));
    const bytes = (end - first) * THUMBNAIL_BYTES;
    const thumbnails = new Uint8Array(
      spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(bytes + SLACK_BYTES),
    );
    const frames: Chapter["frames"] = [];
    let size: string | undefined;
    const pushFrame = (frame: Frame): void => {
      const { time, duration, index } = frame;
      if (time !== this.#times[first + frames.length] || frame.damaged) throw new Error("a frame is damaged or lost");
      const thumbnail = this.#sampler.thumbnail(frame);
      thumbnails.set(this.#wasm.u8(thumbnail.pointer, THUMBNAIL_BYTES), frames.length * THUMBNAIL_BYTES);
      frames.push({ time, duration, index });
      size ??= `${frame.width}x${frame.height}`;
      this.#faces.push(frame, thumbnail);
    };
    const sink = { pushFrame, pushAudio() {}, backPressure: () => undefined };
    const warnings = await this.#reader.read({ video: "picture", audio: false, spans: [span] }, async () => sink);
    if (warnings.length > 0 || frames.length < end - first) throw new Error("the chapter is damaged");
    const last = frames.at(-1);
    if (last) this.#faces.endChapter(this.#times[end] ?? last.time + (last.duration as number));
    return { frames, thumbnails, readings: this.#readings.splice(0), size };
  }
}
