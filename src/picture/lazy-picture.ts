import { clamp } from "../core/numbers.js";
import { type Picture, planeOf } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import type { Frame } from "../media/source.js";
import type { PlaneSampler } from "./plane-sampler.js";

const LUMA_SPAN = 219;
const CHROMA_SPAN = 224;
/** Rows are sampled this many at a time, since the next request is often for one more. */
const BAND_ROWS = 8;

export interface Samplers {
  luma: PlaneSampler;
  chroma: PlaneSampler;
}

/** A picture whose rows are sampled from the frame as they are needed. Following a face takes few of them. */
export class LazyPicture implements Picture {
  readonly pointer: number;
  readonly width: number;
  readonly height: number;
  readonly #wasm: Wasm;
  readonly #frame: Frame;
  readonly #samplers: Samplers;
  /** For each plane, the run of rows that is there. */
  readonly #tops = [0, 0, 0];
  readonly #bottoms = [0, 0, 0];

  constructor(wasm: Wasm, frame: Frame, samplers: Samplers, pointer: number) {
    this.pointer = pointer;
    this.width = samplers.luma.size.width;
    this.height = samplers.luma.size.height;
    this.#wasm = wasm;
    this.#frame = frame;
    this.#samplers = samplers;
  }

  /** Makes these rows of a plane ready, or those at its edge where they lie beyond it. */
  fill(plane: number, from: number, to: number): void {
    const sampler = plane === 0 ? this.#samplers.luma : this.#samplers.chroma;
    const { height } = sampler.size;
    const band = sampler.transposed ? height : BAND_ROWS;
    const top = band * Math.floor(clamp(from, 0, Math.max(0, height - 2)) / band);
    const bottom = Math.min(height, band * Math.ceil(Math.max(to, 2) / band));
    if (this.#bottoms[plane] === 0) this.#tops[plane] = this.#bottoms[plane] = top;
    if (top < this.#tops[plane]) this.#sample(sampler, plane, top, this.#tops[plane]);
    if (bottom > this.#bottoms[plane]) this.#sample(sampler, plane, this.#bottoms[plane], bottom);
    this.#tops[plane] = Math.min(top, this.#tops[plane]);
    this.#bottoms[plane] = Math.max(bottom, this.#bottoms[plane]);
  }

  whole(): Picture {
    for (let plane = 0; plane < 3; plane++) this.fill(plane, 0, this.height);
    return this;
  }

  #sample(sampler: PlaneSampler, plane: number, top: number, bottom: number): void {
    const { y, u, v, fullRange } = this.#frame;
    const { width } = sampler.size;
    const target = planeOf(this, plane);
    sampler.sample(this.#wasm, [y, u, v][plane], target, top, bottom);
    const span = plane === 0 ? LUMA_SPAN : CHROMA_SPAN;
    if (fullRange) this.#wasm.kernels.narrowRange(target + top * width, (bottom - top) * width, span);
  }
}
