import { PATCH_HEIGHT, PATCH_WIDTH } from "../../assembly/lips/constants.js";
import { cutPatch, unitLuma } from "../faces/patch.js";
import { compose, type Pose } from "../faces/pose.js";
import type { Sighting } from "../faces/tracker.js";
import { warpPicture } from "../faces/warp.js";
import { type Picture, type PixelBackend, pictureBytes } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { Appearance, PATCH_PIXELS } from "./appearance.js";
import { AREA, ASPECT, CAVITY, FIRST_FLOW, LIP_COLUMNS, TEETH } from "./columns.js";
import { FaceTrack } from "./face-track.js";
import { type LipMeasures, lipMeasures } from "./mask-measures.js";

const PATCH = { width: PATCH_WIDTH, height: PATCH_HEIGHT };
/** From under the nose to above the chin, in the terms of a face's pose. */
const MOUTH: Pose = { x: 0, y: 0.15, unitX: 0.04, unitY: 0 };
const BATCH_PATCHES = 128;
const BATCH_SECONDS = 1;

/** One face on one frame, whose row waits for its mask measures. */
interface Reading {
  track: FaceTrack;
  time: number;
  interval: number;
  luma: Float32Array;
  row: Float32Array;
  /** The last frame's row, where the patch follows on from it. */
  rowBefore: Float32Array | undefined;
}

/** Turns the faces on each frame into tracks of mouth features. */
export class LipReader {
  readonly tracks: FaceTrack[] = [];
  readonly #wasm: Wasm;
  readonly #backend: PixelBackend;
  readonly #appearance: Appearance;
  readonly #patches: number;
  readonly #luma: { before: number; now: number };
  #latest = new Map<number, Reading>();
  #waiting: Reading[] = [];

  constructor(wasm: Wasm, backend: PixelBackend) {
    this.#wasm = wasm;
    this.#backend = backend;
    this.#appearance = new Appearance(wasm);
    this.#patches = wasm.allocate(BATCH_PATCHES * pictureBytes(PATCH));
    this.#luma = { before: wasm.allocate(4 * PATCH_PIXELS), now: wasm.allocate(4 * PATCH_PIXELS) };
  }

  /** `interval` is the seconds since the last picture. */
  push(picture: () => Picture, sightings: Sighting[], time: number, interval: number): void {
    this.holdUntil(time);
    this.#latest = new Map(sightings.map((sighting) => [sighting.id, this.#read(picture(), sighting, time, interval)]));
    if (time - this.#waiting[0]?.time >= BATCH_SECONDS) this.flush();
  }

  /** The last picture was on screen until then. */
  holdUntil(time: number): void {
    for (const { track } of this.#latest.values()) track.stayUntil(time);
  }

  /** Sends the patches that wait for a full batch. The tracks are whole once the back end has drained. */
  flush(): void {
    const readings = this.#waiting;
    if (readings.length === 0) return;
    this.#waiting = [];
    this.#backend.run("lipMasks", { ...PATCH, pointer: this.#patches, count: readings.length }, (words) => {
      for (const [i, reading] of readings.entries()) complete(reading, lipMeasures(words, i, PATCH_PIXELS));
    });
  }

  #read(picture: Picture, { id, pose, box, continuous, clear }: Sighting, time: number, interval: number): Reading {
    const wasm = this.#wasm;
    const { before, now } = this.#luma;
    const patch = { ...PATCH, pointer: this.#patches + this.#waiting.length * pictureBytes(PATCH) };
    cutPatch(wasm, warpPicture, picture, compose(pose, MOUTH), patch);
    unitLuma(wasm, patch, now);
    const row = new Float32Array(LIP_COLUMNS);
    this.#appearance.writeTerms(now, row);
    const last = continuous ? this.#latest.get(id) : undefined;
    if (last) {
      wasm.f32(before, PATCH_PIXELS).set(last.luma);
      this.#appearance.writeFlow(before, now, row);
    }
    const luma = last?.luma ?? new Float32Array(PATCH_PIXELS);
    luma.set(wasm.f32(now, PATCH_PIXELS));
    const { width, height } = picture;
    const share = { x: box.x / width, y: box.y / height, width: box.width / width, height: box.height / height };
    this.tracks[id] ??= new FaceTrack();
    const track = this.tracks[id];
    track.see({ time, box: share, size: box.height / Math.min(width, height), interval, clear }, last !== undefined);
    const reading = { track, time, interval, luma, row, rowBefore: last?.row };
    if (this.#waiting.push(reading) === BATCH_PATCHES) this.flush();
    return reading;
  }
}

function complete(
  { track, time, interval, row, rowBefore }: Reading,
  { aspect, area, cavity, teeth }: LipMeasures,
): void {
  [row[ASPECT], row[AREA], row[CAVITY], row[TEETH]] = [aspect, area, cavity, teeth];
  if (!rowBefore) return;
  // Flow is a change already.
  const change = row.map((value, column) => (column < FIRST_FLOW ? value - rowBefore[column] : value));
  track.move(time, interval, change);
}
