import { createHash } from "node:crypto";
import { firstFrameOf } from "../../analysis/chapters.js";
import { FaceWatcher } from "../../analysis/face-watcher.js";
import type { FaceNetworks } from "../../faces/networks.js";
import type { Wasm } from "../../kernels/wasm.js";
import { WasmBackend } from "../../kernels/wasm-backend.js";
import type { FaceReading } from "../../lips/reader.js";
import type { Frame, MediaReader } from "../../media/source.js";
import { THUMBNAIL_BYTES } from "../../picture/geometry.js";
import { PictureSampler } from "../../picture/sampler.js";

/** Seconds. A seek to just before the key frame of an open group loses the frames up to that key frame. */
const RUN_UP = 1;
/** The next chapter may have a frame more. */
const SLACK_BYTES = THUMBNAIL_BYTES;

/** All that the analysis needs of one chapter's frames. */
export interface Chapter {
  frames: Pick<Frame, "time" | "duration" | "index">[];
  thumbnails: Uint8Array<ArrayBuffer>;
  readings: FaceReading[];
  /** Digests of the first frame from its start on, and of the first from its end on. Undefined past the last frame. */
  opening: string | undefined;
  closing: string | undefined;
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
    const times = this.#times;
    const [first, end] = [firstFrameOf(number, times), firstFrameOf(number + 1, times)];
    const bytes = (end - first) * THUMBNAIL_BYTES;
    const thumbnails = new Uint8Array(
      spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(bytes + SLACK_BYTES),
    );
    const chapter: Chapter = { frames: [], thumbnails, readings: [], opening: undefined, closing: undefined };
    let expected = first;
    const pushFrame = (frame: Frame): void => {
      if (number > 0 && frame.time < times[first]) return;
      if (frame.time !== times[expected] || frame.damaged) throw new Error("a frame is damaged or lost");
      if (expected === first) chapter.opening = digestOf(frame);
      if (expected++ === end) chapter.closing = digestOf(frame);
      else this.#take(frame, chapter);
    };
    const sink = { pushFrame, pushAudio() {}, backPressure: () => undefined };
    // The first chapter reads from the very start, where frames or damage may come before the first that is listed.
    const span = { start: number > 0 ? Math.max(0, times[first] - RUN_UP) : 0, end: times[end + 1] ?? Infinity };
    const warnings = await this.#reader.read({ video: "picture", audio: false, spans: [span] }, async () => sink);
    if (warnings.length > 0 || expected < Math.min(end + 1, times.length)) throw new Error("the chapter is damaged");
    const last = chapter.frames.at(-1);
    if (last) this.#faces.endChapter(times[end] ?? last.time + (last.duration as number));
    return { ...chapter, readings: this.#readings.splice(0) };
  }

  #take(frame: Frame, { frames, thumbnails }: Chapter): void {
    const thumbnail = this.#sampler.thumbnail(frame);
    thumbnails.set(this.#wasm.u8(thumbnail.pointer, THUMBNAIL_BYTES), frames.length * THUMBNAIL_BYTES);
    frames.push({ time: frame.time, duration: frame.duration, index: frame.index });
    this.#faces.push(frame, thumbnail);
  }
}

function digestOf({ y, u, v }: Frame): string {
  return createHash("sha256").update(y).update(u).update(v).digest("hex");
}
