import type { Wasm } from "../kernels/wasm.js";
import { type Geometry, isTransposed, nearestPixels, type Size } from "./geometry.js";

// Copying a row costs about as much as copying this many more bytes in one go.
const ROW_COPY_BYTES = 1024;

/** Samples planes of one shape: upright, then down to each of `sizes` in turn, in a single pass. */
export class PlaneSampler {
  /** Bytes of WASM memory that `sample` needs for its own use. */
  readonly scratchBytes: number;
  readonly #size: Size;
  readonly #rowBytes: number;
  readonly #planeBytes: number;
  readonly #unchanged: boolean;
  /** Where each needed row starts in the plane, or null where copying all of the plane is cheaper. */
  readonly #neededRows: Int32Array | null;
  /** The kernel's row offsets, then its column offsets. */
  readonly #offsets: Int32Array;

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
    this.#size = sizes[sizes.length - 1];
    this.#rowBytes = width;
    this.#planeBytes = stride * (height - 1) + width;
    this.#unchanged =
      rotation === 0 &&
      !flip &&
      stride === width &&
      sizes.every((size) => size.width === width && size.height === height);
    const byRow = rows.length * (width + ROW_COPY_BYTES) < this.#planeBytes;
    this.#neededRows = byRow ? rows.map((row) => row * stride) : null;
    const copiedRows = rows.map((row, i) => (byRow ? i * width : row * stride));
    this.#offsets = Int32Array.of(...(transposed ? columns : copiedRows), ...(transposed ? copiedRows : columns));
    this.scratchBytes = this.#offsets.byteLength + (byRow ? rows.length * width : this.#planeBytes);
  }

  /** Writes the sampled plane at `target`, and returns where it ends. */
  sample(wasm: Wasm, plane: Uint8Array, scratch: number, target: number): number {
    const { width, height } = this.#size;
    if (this.#unchanged) {
      wasm.u8(target, width * height).set(plane.subarray(0, width * height));
    } else {
      const copy = scratch + this.#offsets.byteLength;
      wasm.i32(scratch, this.#offsets.length).set(this.#offsets);
      this.#copy(plane, wasm.u8(copy, this.scratchBytes - this.#offsets.byteLength));
      wasm.kernels.gatherPlane(copy, scratch, scratch + height * 4, width, height, target);
    }
    return target + width * height;
  }

  #copy(plane: Uint8Array, copy: Uint8Array): void {
    const rows = this.#neededRows;
    const bytes = this.#rowBytes;
    if (rows) for (let i = 0; i < rows.length; i++) copy.set(plane.subarray(rows[i], rows[i] + bytes), i * bytes);
    else copy.set(plane.subarray(0, this.#planeBytes));
  }
}

/** The stored pixels that remain along one side, once it is resized to each of `lengths` in turn. */
function pickAlong(stored: number, lengths: number[], reversed: boolean): Int32Array {
  const all: Int32Array = new Int32Array(stored).map((_, i) => (reversed ? stored - 1 - i : i));
  return lengths.reduce((picked, length) => nearestPixels(picked.length, length).map((i) => picked[i]), all);
}
