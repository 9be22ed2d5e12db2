import { type Picture, pictureBytes } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import type { Frame } from "../media/source.js";
import { canonicalSize, type Size, THUMBNAIL } from "./geometry.js";
import { PlaneSampler } from "./plane-sampler.js";

const LUMA_SPAN = 219;
const CHROMA_SPAN = 224;
const LAYOUT = ["width", "height", "yStride", "uvStride", "rotation", "flip", "pixelAspect"] as const;

/**
 * Turns any frame into the pictures that the stages read: upright, limited-range I420, by nearest neighbour.
 * It allocates when a frame is larger than any before, so never call it inside `wasm.scoped`.
 */
export class PictureSampler {
  readonly #pictures: FrameSampler;
  readonly #thumbnails: FrameSampler;

  constructor(wasm: Wasm) {
    this.#pictures = new FrameSampler(wasm, (frame) => [canonicalSize(frame)]);
    this.#thumbnails = new FrameSampler(wasm, (frame) => [canonicalSize(frame), THUMBNAIL]);
  }

  /** The canonical picture, with square pixels. Valid until the next call of `picture`. */
  picture(frame: Frame): Picture {
    return this.#pictures.sample(frame);
  }

  /**
   * A sample of the canonical picture, so it is the same whether or not the source shrank the frame first.
   * Valid until the next call of `thumbnail`.
   */
  thumbnail(frame: Frame): Picture {
    return this.#thumbnails.sample(frame);
  }
}

interface Plan {
  layout: unknown[];
  size: Size;
  luma: PlaneSampler;
  chroma: PlaneSampler;
}

class FrameSampler {
  readonly #wasm: Wasm;
  readonly #sizesFor: (frame: Frame) => Size[];
  #plan: Plan | undefined;
  #pointer = 0;
  #capacity = 0;

  constructor(wasm: Wasm, sizesFor: (frame: Frame) => Size[]) {
    this.#wasm = wasm;
    this.#sizesFor = sizesFor;
  }

  sample(frame: Frame): Picture {
    const wasm = this.#wasm;
    if (!this.#plan?.layout.every((value, i) => value === frame[LAYOUT[i]])) this.#plan = this.#planFor(frame);
    const { size, luma, chroma } = this.#plan;
    const pointer = this.#reserve(pictureBytes(size));
    return wasm.scoped(() => {
      const scratch = wasm.allocate(Math.max(luma.scratchBytes, chroma.scratchBytes));
      const u = luma.sample(wasm, frame.y, scratch, pointer);
      const v = chroma.sample(wasm, frame.u, scratch, u);
      const end = chroma.sample(wasm, frame.v, scratch, v);
      if (frame.fullRange) {
        wasm.kernels.narrowRange(pointer, u - pointer, LUMA_SPAN);
        wasm.kernels.narrowRange(u, end - u, CHROMA_SPAN);
      }
      return { pointer, width: size.width, height: size.height };
    });
  }

  #planFor(frame: Frame): Plan {
    const sizes = this.#sizesFor(frame);
    const chroma = { ...frame, ...halved(frame) };
    return {
      layout: LAYOUT.map((key) => frame[key]),
      size: sizes[sizes.length - 1],
      luma: new PlaneSampler(frame, frame.yStride ?? frame.width, sizes),
      chroma: new PlaneSampler(chroma, frame.uvStride ?? chroma.width, sizes.map(halved)),
    };
  }

  #reserve(bytes: number): number {
    if (bytes > this.#capacity) {
      // Doubling bounds what a stream that keeps changing size can leave behind.
      this.#capacity = Math.max(bytes, 2 * this.#capacity);
      this.#pointer = this.#wasm.allocate(this.#capacity);
    }
    return this.#pointer;
  }
}

function halved({ width, height }: Size): Size {
  return { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
}
