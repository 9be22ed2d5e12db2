import { Scratch } from "../core/scratch.js";
import type { Wasm } from "../kernels/wasm.js";

/** How much of the earlier blocks' agreement a block inherits. */
const MEMORY = 0.7;
/** A channel turns over when its correlation with the others is this far below zero. */
const OPPOSED = 0.3;

/** Averages channels into one, turning over any that would cancel the rest. */
export class Mixer {
  readonly #wasm: Wasm;
  readonly #channels: { sign: number; product: number; scale: number }[];
  readonly #mixed = new Scratch();

  constructor(wasm: Wasm, channels: number) {
    this.#wasm = wasm;
    this.#channels = Array.from({ length: channels }, () => ({ sign: 1, product: 0, scale: 0 }));
  }

  /** Valid until the next block is mixed. Signs are settled block by block, so the caller cuts blocks on a fixed grid. */
  mix(interleaved: Float32Array): Float32Array {
    const wasm = this.#wasm;
    const { extractChannel, dotProduct, addScaled } = wasm.kernels;
    const channels = this.#channels.length;
    const frames = Math.floor(interleaved.length / channels);
    return wasm.scoped(() => {
      const input = wasm.store(interleaved);
      const one = wasm.allocate(frames * 4);
      const total = wasm.allocate(frames * 4);
      wasm.f32(total, frames).fill(0);
      this.#channels.forEach((state, channel) => {
        extractChannel(input, frames, channels, channel, one);
        if (channel > 0) {
          const scale = Math.sqrt(dotProduct(total, total, frames) * dotProduct(one, one, frames));
          state.product = MEMORY * state.product + dotProduct(total, one, frames);
          state.scale = MEMORY * state.scale + scale;
          if (state.sign * state.product < -OPPOSED * state.scale) state.sign = -state.sign;
        }
        addScaled(total, one, frames, state.sign / channels);
      });
      return this.#mixed.copyOf(wasm.f32(total, frames));
    });
  }
}
