import { FEATURE_BITS, PATCH_CHANNELS } from "../../assembly/network/constants.js";
import type { Picture } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import { type Layer, type NetworkModel, OUTPUT_SHRINK } from "./layers.js";

interface FeatureMap {
  pointer: number;
  width: number;
  height: number;
  channels: number;
}

/** A network's first convolution reaches past the right and bottom of its input, so pictures have this much more. */
export const INPUT_MARGIN = 2;
/** What one step of an output stands for. */
export const OUTPUT_STEP = OUTPUT_SHRINK / (1 << FEATURE_BITS);

/** No feature map of either network has more bytes than this for each pixel of the input. */
const MAP_BYTES_PER_PIXEL = 16;
const NO_FLOOR = -32768;

/** One network's weights in WASM memory. */
export class Network {
  readonly #wasm: Wasm;
  readonly #model: NetworkModel;
  readonly #weights: number;

  constructor(wasm: Wasm, model: NetworkModel) {
    this.#wasm = wasm;
    this.#model = model;
    const { length } = model.weights;
    this.#weights = wasm.allocate(length);
    new TextEncoder().encodeInto(model.weights, wasm.u8(this.#weights, length));
    wasm.kernels.unpackWeights(this.#weights, length);
  }

  /**
   * Without its margin, the picture's sides are multiples of 32. Each output's channels are filled up to a multiple of
   * eight, and it is valid until the next allocation.
   */
  run(picture: Picture): Int16Array[] {
    const wasm = this.#wasm;
    const width = picture.width - INPUT_MARGIN;
    const height = picture.height - INPUT_MARGIN;
    const mapBytes = MAP_BYTES_PER_PIXEL * width * height;
    return wasm.scoped(() => {
      const rowBytes = (2 * mapBytes) / height;
      const zeros = wasm.allocate(rowBytes);
      wasm.u8(zeros, rowBytes).fill(0);
      const maps = [
        { pointer: wasm.allocate(mapBytes), width: width / 2, height: height / 2, channels: PATCH_CHANNELS },
      ];
      wasm.kernels.gatherPatches(picture.pointer, maps[0].pointer, picture.width, picture.height);
      for (const layer of this.#model.layers) {
        maps[layer.output] = this.#runLayer(layer, maps, maps[layer.output]?.pointer ?? wasm.allocate(mapBytes), zeros);
      }
      return this.#model.outputs.map((buffer) => {
        const { pointer, width, height, channels } = maps[buffer];
        return new Int16Array(wasm.kernels.memory.buffer, pointer, width * height * channels);
      });
    });
  }

  #runLayer(layer: Layer, maps: FeatureMap[], out: number, zeros: number): FeatureMap {
    const { kernels } = this.#wasm;
    const { pointer, width, height, channels } = maps[layer.input];
    const residual = layer.residual === undefined ? undefined : maps[layer.residual];
    switch (layer.kind) {
      case "pointwise": {
        const side = layer.wholeMap ? width : 1;
        kernels.pointwise(
          pointer,
          this.#weights + layer.weights,
          out,
          (width * height) / (side * side),
          channels * side * side,
          layer.channels,
          residual?.pointer ?? 0,
          residual?.channels ?? 0,
          layer.slopes === undefined ? 0 : this.#weights + layer.slopes,
          layer.relu ? 0 : NO_FLOOR,
        );
        return { pointer: out, width: width / side, height: height / side, channels: layer.channels };
      }
      case "depthwise":
        kernels.depthwise(pointer, this.#weights + layer.weights, zeros, out, width, height, channels, layer.stride);
        return { pointer: out, width: width / layer.stride, height: height / layer.stride, channels };
      case "pool":
        kernels.maxPool(pointer, out, width, height, channels);
        return { pointer: out, width: width / 2, height: height / 2, channels };
      case "upsample":
        kernels.upsampleAdd(pointer, residual?.pointer ?? 0, out, width, height, channels);
        return { pointer: out, width: width * 2, height: height * 2, channels };
    }
  }
}
