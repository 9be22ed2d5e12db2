import { type Picture, pictureBytes } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import type { Frame } from "../media/source.js";
import { canonicalSize, type Size, THUMBNAIL } from "./geometry.js";
import { LazyPicture, type Samplers } from "./lazy-picture.js";
import { PlaneSampler } from "./plane-sampler.js";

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

  /** The canonical picture, with square pixels. Valid while the frame is, and until the next call of `picture`. */
  picture(frame: Frame): LazyPicture {
    return this.#pictures.sample(frame);
  }

  /**
   * A sample of the canonical picture, so it is the same whether or not the source shrank the frame first.
   * Valid until the next call of `thumbnail`.
   */
  thumbnail(frame: Frame): Picture {
    return this.#thumbnails.sample(frame).whole();
  }
}

type Plan = Samplers & { layout: unknown[] };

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

  sample(frame: Frame): LazyPicture {
    if (!this.#plan?.layout.every((value, i) => value === frame[LAYOUT[i]])) this.#plan = this.#planFor(frame);
    return new LazyPicture(this.#wasm, frame, this.#plan, this.#reserve(pictureBytes(this.#plan.luma.size)));
  }

  #planFor(frame: Frame): Plan {
    const sizes = this.#sizesFor(frame);
    const chroma = { ...frame, ...halved(frame) };
    return {
      layout: LAYOUT.map((key) => frame[key]),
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
