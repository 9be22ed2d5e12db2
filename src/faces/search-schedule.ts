import type { Picture } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { THUMBNAIL_HEIGHT, THUMBNAIL_WIDTH } from "../picture/geometry.js";

const LUMA_BYTES = THUMBNAIL_WIDTH * THUMBNAIL_HEIGHT;
/** Seconds between searches. */
const SHORTEST_WAIT = 0.2;
const LONGEST_WAIT = 4;
const WAIT_WITHOUT_FACES = 0.9;
const WAIT_WITH_FACES = 3;
/** Mean differences of luma. A jump is that much more than the frame before it changed. */
const JUMP = 6;
const DRIFT = 5;

/** Decides when the face detector, the dearest step of a scan, is worth running: when the picture has changed. */
export class SearchSchedule {
  readonly #wasm: Wasm;
  readonly #previous: number;
  readonly #searched: number;
  #lastChange = 0;
  #lastSearch = -Infinity;
  #urgent = false;

  constructor(wasm: Wasm) {
    this.#wasm = wasm;
    this.#previous = wasm.store(new Uint8Array(LUMA_BYTES));
    this.#searched = wasm.store(new Uint8Array(LUMA_BYTES));
  }

  /** Starts again as it was made. */
  forget(): void {
    this.#wasm.u8(this.#previous, LUMA_BYTES).fill(0);
    this.#lastChange = 0;
    this.#lastSearch = -Infinity;
  }

  /** Asks for a search as soon as one is allowed. */
  hurry(): void {
    this.#urgent = true;
  }

  /** Takes each frame's thumbnail in turn, and says whether the picture changed abruptly. */
  jumped(thumbnail: Picture): boolean {
    const change = this.#changeSince(this.#previous, thumbnail);
    const jumped = change > 2 * this.#lastChange + JUMP;
    if (jumped) this.hurry();
    this.#lastChange = change;
    this.#keep(this.#previous, thumbnail);
    return jumped;
  }

  /** Whether to search this frame. */
  isDue(thumbnail: Picture, time: number, hasFaces: boolean): boolean {
    const waited = time - this.#lastSearch;
    const wait = hasFaces ? WAIT_WITH_FACES : WAIT_WITHOUT_FACES;
    const drifted = waited >= wait && this.#changeSince(this.#searched, thumbnail) > DRIFT;
    if (!(waited >= LONGEST_WAIT || drifted || (this.#urgent && waited >= SHORTEST_WAIT))) return false;
    this.#lastSearch = time;
    this.#urgent = false;
    this.#keep(this.#searched, thumbnail);
    return true;
  }

  #changeSince(kept: number, thumbnail: Picture): number {
    return this.#wasm.kernels.meanDifference(thumbnail.pointer, kept, LUMA_BYTES);
  }

  #keep(kept: number, thumbnail: Picture): void {
    this.#wasm.copy(thumbnail.pointer, kept, LUMA_BYTES);
  }
}
