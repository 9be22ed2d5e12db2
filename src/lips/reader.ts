import { PATCH_HEIGHT, PATCH_WIDTH } from "../../assembly/lips/constants.js";
import { cutPatch, unitLuma } from "../faces/patch.js";
import { compose, type Pose } from "../faces/pose.js";
import { MOST_FACES, type Sighting } from "../faces/tracker.js";
import { type Picture, type PixelBackend, pictureBytes } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { Appearance, PATCH_PIXELS } from "./appearance.js";
import { AREA, ASPECT, CAVITY, FIRST_FLOW, LIP_COLUMNS, TEETH } from "./columns.js";
import type { Glimpse } from "./face-track.js";
import { type LipMeasures, lipMeasures } from "./mask-measures.js";

const PATCH = { width: PATCH_WIDTH, height: PATCH_HEIGHT };
const PATCH_BYTES = pictureBytes(PATCH);
const LUMA_BYTES = 4 * PATCH_PIXELS;
/** From under the nose to above the chin, in the terms of a face's pose. */
const MOUTH: Pose = { x: 0, y: 0.15, unitX: 0.04, unitY: 0 };
const BATCH_PATCHES = 128;
const BATCH_SECONDS = 1;

/** One face on one frame. It is plain data, which can pass between threads. */
export interface FaceReading {
  id: number;
  /** No face had this id on the frame before. */
  isNew: boolean;
  glimpse: Glimpse;
  /** When the frame left the screen. */
  until: number;
  /** How the mouth has changed since the frame before, where it follows on from that. */
  change: Float32Array | undefined;
}

/** A reading whose row waits for its mask measures. */
interface Draft {
  reading: FaceReading;
  luma: number;
  row: Float32Array;
  rowBefore: Float32Array | undefined;
}

/** Measures the mouths of the faces on each frame. */
export class LipReader {
  readonly #wasm: Wasm;
  readonly #backend: PixelBackend;
  readonly #onReading: (reading: FaceReading) => void;
  readonly #appearance: Appearance;
  readonly #patches: number;
  /** A ring with room for the patches of two frames, as floats. */
  readonly #lumas: number;
  #count = 0;
  #latest: Draft[] = [];
  #waiting: Draft[] = [];

  constructor(wasm: Wasm, backend: PixelBackend, onReading: (reading: FaceReading) => void) {
    this.#wasm = wasm;
    this.#backend = backend;
    this.#onReading = onReading;
    this.#appearance = new Appearance(wasm);
    this.#patches = wasm.allocate(BATCH_PATCHES * PATCH_BYTES);
    this.#lumas = wasm.allocate(2 * MOST_FACES * LUMA_BYTES);
  }

  /** `interval` is the seconds since the last picture. */
  push(picture: Picture, sightings: Sighting[], time: number, interval: number): void {
    this.#holdUntil(time);
    const waiting = this.#waiting;
    const overdue = waiting.length > 0 && time - waiting[0].reading.glimpse.time >= BATCH_SECONDS;
    if (overdue || waiting.length + sightings.length > BATCH_PATCHES) this.#flush();
    this.#latest = sightings.map((sighting) => this.#read(picture, sighting, time, interval));
  }

  /** The last picture was on screen until `time`. Every reading has been given once the back end has drained. */
  finish(time: number): void {
    this.#holdUntil(time);
    this.#flush();
    this.#latest = [];
  }

  #holdUntil(time: number): void {
    for (const { reading } of this.#latest) reading.until = time;
  }

  #flush(): void {
    const drafts = this.#waiting;
    if (drafts.length === 0) return;
    this.#waiting = [];
    this.#backend.run("lipMasks", { ...PATCH, pointer: this.#patches, count: drafts.length }, (words) => {
      for (let i = 0; i < drafts.length; i++)
        this.#onReading(completed(drafts[i], lipMeasures(words, i, PATCH_PIXELS)));
    });
  }

  #read(picture: Picture, sighting: Sighting, time: number, interval: number): Draft {
    const { id, pose, continuous } = sighting;
    const pointer = this.#patches + this.#waiting.length * PATCH_BYTES;
    const patch = { pointer, width: PATCH_WIDTH, height: PATCH_HEIGHT };
    const luma = this.#lumas + (this.#count++ % (2 * MOST_FACES)) * LUMA_BYTES;
    cutPatch(this.#wasm, picture, compose(pose, MOUTH), patch, 3);
    unitLuma(this.#wasm, patch, luma);
    const row = new Float32Array(LIP_COLUMNS);
    this.#appearance.writeTerms(luma, row);
    const last = this.#latest.find(({ reading }) => reading.id === id);
    const before = continuous ? last : undefined;
    if (before) this.#appearance.writeFlow(before.luma, luma, row);
    const glimpse = glimpseOf(picture, sighting, time, interval);
    const reading = { id, isNew: !last, glimpse, until: time, change: undefined };
    const draft = { reading, luma, row, rowBefore: before?.row };
    this.#waiting.push(draft);
    return draft;
  }
}

function glimpseOf({ width, height }: Picture, { box, clear }: Sighting, time: number, interval: number): Glimpse {
  const share = { x: box.x / width, y: box.y / height, width: box.width / width, height: box.height / height };
  return { time, box: share, size: box.height / Math.min(width, height), interval, clear };
}

function completed({ reading, row, rowBefore }: Draft, measures: LipMeasures): FaceReading {
  row[ASPECT] = measures.aspect;
  row[AREA] = measures.area;
  row[CAVITY] = measures.cavity;
  row[TEETH] = measures.teeth;
  if (!rowBefore) return reading;
  // Flow is a change already.
  reading.change = row.slice();
  for (let column = 0; column < FIRST_FLOW; column++) reading.change[column] -= rowBefore[column];
  return reading;
}
