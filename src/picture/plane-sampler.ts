import type { Wasm } from "../kernels/wasm.js";
import { type Geometry, isTransposed, nearestPixels, type Size } from "./geometry.js";

// Copying a row costs about as much as copying this many more bytes in one go.
const ROW_COPY_BYTES = 1024;

/** Samples planes of one shape: upright, then down to each of `sizes` in turn, in a single pass. */
export class PlaneSampler {
  /** Its rows come from the plane's columns, so that a few of them cost as much as all. */
  readonly transposed: boolean;
  readonly size: Size;
  readonly #rowBytes: number;
  readonly #unchanged: boolean;
  /** Whether to copy the needed rows one by one, and not all that lies between them. */
  readonly #byRow: boolean;
  /** Where each needed row starts in the plane. */
  readonly #rows: Int32Array;
  /** The kernel's row offsets, then its column offsets. */
  readonly #offsets: Int32Array;
  readonly #copyBytes: number;

  constructor(plane: Geometry, stride: number, sizes: Size[]) {
    const { width, height, rotation = 0, flip = false } = plane;
    const transposed = isTransposed(plane);
    const across = pickAlong(
      transposed ? height : width,
      sizes.map((size) => size.width),
      (rotation === 90 || rotation === 180) !== flip,
    );
    const down = pickAlong(
      transposed ? width : height,
      sizes.map((size) => size.height),
      rotation >= 180,
    );
    const [rows, columns] = transposed ? [across, down] : [down, across];
    this.transposed = transposed;
    this.size = sizes[sizes.length - 1];
    this.#rowBytes = width;
    this.#unchanged =
      rotation === 0 &&
      !flip &&
      stride === width &&
      sizes.every((size) => size.width === width && size.height === height);
    this.#byRow = rows.length * (width + ROW_COPY_BYTES) < stride * height;
    this.#rows = rows.map((row) => row * stride);
    const copiedRows = this.#byRow ? rows.map((_, i) => i * width) : this.#rows;
    this.#offsets = Int32Array.of(...(transposed ? columns : copiedRows), ...(transposed ? copiedRows : columns));
    this.#copyBytes = this.#byRow ? rows.length * width : stride * height;
  }

  /** Writes the rows from `top` up to `bottom` of the sampled plane that starts at `target`. */
  sample(wasm: Wasm, plane: Uint8Array, target: number, top: number, bottom: number): void {
    const { width, height } = this.size;
    if (this.#unchanged) {
      wasm.u8(target, width * height).set(plane.subarray(top * width, bottom * width), top * width);
      return;
    }
    wasm.scoped(() => {
      const offsets = wasm.store(this.#offsets);
      const copy = wasm.allocate(this.#copyBytes);
      const rows = this.transposed ? this.#rows.length : bottom;
      this.#copy(plane, wasm.u8(copy, this.#copyBytes), this.transposed ? 0 : top, rows);
      wasm.kernels.gatherPlane(
        copy,
        offsets + top * 4,
        offsets + height * 4,
        width,
        bottom - top,
        target + top * width,
      );
    });
  }

  #copy(plane: Uint8Array, copy: Uint8Array, first: number, end: number): void {
    const rows = this.#rows;
    const bytes = this.#rowBytes;
    if (this.#byRow) {
      for (let i = first; i < end; i++) copy.set(plane.subarray(rows[i], rows[i] + bytes), i * bytes);
    } else {
      const start = Math.min(rows[first], rows[end - 1]);
      copy.set(plane.subarray(start, Math.max(rows[first], rows[end - 1]) + bytes), start);
    }
  }
}

/** The stored pixels that remain along one side, once it is resized to each of `lengths` in turn. */
function pickAlong(stored: number, lengths: number[], reversed: boolean): Int32Array {
  const all: Int32Array = new Int32Array(stored).map((_, i) => (reversed ? stored - 1 - i : i));
  return lengths.reduce((picked, length) => nearestPixels(picked.length, length).map((i) => picked[i]), all);
}
