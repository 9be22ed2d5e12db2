import type { Wasm } from "../kernels/wasm.js";
import type { NetworkModel } from "./layers.js";

interface FeatureMap {
  pointer: number;
  width: number;
  height: number;
  channels: number;
}

/** One network's weights in WASM memory. */
export class Network {
  readonly #wasm: Wasm;
  readonly #model: NetworkModel;
  readonly #weights: number;

  constructor(wasm: Wasm, model: NetworkModel) {
    this.#wasm = wasm;
    this.#model = model;
    this.#weights = wasm.allocate(2 * model.weights.length);
    wasm.scoped(() => wasm.kernels.widenHalves(wasm.store(model.weights), this.#weights, model.weights.length / 2));
  }

  /** Allocates, so call it inside a scope. Returns pointers to the outputs. */
  run(pointer: number, width: number, height: number): number[] {
    const wasm = this.#wasm;
    const { kernels } = wasm;
    const maps: FeatureMap[] = [{ pointer, width, height, channels: 3 }];
    for (const layer of this.#model.layers) {
      const { kind, channels } = layer;
      const from = maps[layer.input];
      const shrink = { patches: 2, dense: 3, pointwise: 1, depthwise: layer.stride ?? 1, pool: 2, upsample: 0.5 }[kind];
      const pixels = (from.width * from.height) / (shrink * shrink);
      const out = wasm.allocate(4 * pixels * channels);
      const [weights, bias, slopes] = [layer.weights, layer.bias, layer.slopes].map((place) =>
        place === undefined ? 0 : this.#weights + 4 * place,
      );
      const residual = layer.residual === undefined ? { pointer: 0, channels: 0 } : maps[layer.residual];
      if (kind === "patches") {
        const patches = wasm.allocate(4 * 27 * pixels);
        kernels.gatherPatches(from.pointer, patches, from.width, from.height, 3);
        kernels.matmul(patches, weights, bias, out, pixels, 27, channels);
      } else if (kind === "depthwise") {
        kernels.depthwise(from.pointer, weights, bias, out, from.width, from.height, channels, shrink);
      } else if (kind === "pool") kernels.maxPool(from.pointer, out, from.width, from.height, channels);
      else if (kind === "upsample") {
        kernels.upsampleAdd(from.pointer, residual.pointer, out, from.width, from.height, channels);
      } else kernels.matmul(from.pointer, weights, bias, out, pixels, from.channels * shrink * shrink, channels);
      if (layer.activated) kernels.activate(out, residual.pointer, slopes, pixels, channels, residual.channels);
      maps.push({ pointer: out, width: from.width / shrink, height: from.height / shrink, channels });
    }
    return this.#model.outputs.map((map) => maps[map].pointer);
  }
}
