import type { Wasm } from "../kernels/wasm.js";
import { ChangeMeter, MEASURES, type Tick } from "./change-meter.js";
import type { CountedFrame, OnTransition, TransitionFinder } from "./finder.js";
import { CONTEXT, type Layer, loadLayers, type NetworkWeights, OUTPUTS, runLayers } from "./network.js";
import { TickReader } from "./tick-reader.js";

/** How many ticks one run of the network decides. More would waste less on context, but delay live events. */
const BLOCK = 16;
/** A chance of 0.8, which makes the fewest errors on reels edited from held-out clips. */
const LOG_ODDS_NEEDED = 1.4;
const ROWS = BLOCK + 2 * CONTEXT;

/** The default method: a network judges each tick from measures of change around it. */
export class NetworkFinder implements TransitionFinder {
  readonly #wasm: Wasm;
  readonly #layers: Layer[];
  readonly #meter: ChangeMeter;
  readonly #reader: TickReader;
  readonly #rows: number;
  #ticks: Tick[] = [];

  constructor(wasm: Wasm, weights: NetworkWeights, sensitivity: number, onTransition: OnTransition) {
    this.#wasm = wasm;
    this.#layers = loadLayers(wasm, weights);
    this.#meter = new ChangeMeter(wasm, CONTEXT, (tick, measures) => this.#add(tick, measures));
    this.#reader = new TickReader(1 / (1 + wasm.kernels.exp(6 * (sensitivity - 0.5) - LOG_ODDS_NEEDED)), onTransition);
    this.#rows = wasm.allocate(4 * ROWS * MEASURES);
  }

  get settledUntil(): number {
    return this.#reader.settledUntil;
  }

  push(frame: CountedFrame, thumbnail: number): void {
    this.#meter.push(frame, thumbnail);
  }

  finish(): void {
    this.#meter.finish();
    if (this.#ticks.length > 2 * CONTEXT) this.#decide();
    this.#ticks = [];
    this.#reader.finish();
  }

  #add(tick: Tick, measures: number): void {
    this.#wasm.copy(measures, this.#rows + 4 * MEASURES * this.#ticks.length, 4 * MEASURES);
    if (this.#ticks.push(tick) === ROWS) this.#decide();
  }

  #decide(): void {
    const wasm = this.#wasm;
    const count = this.#ticks.length - 2 * CONTEXT;
    const odds = wasm.scoped(() => {
      const values = runLayers(wasm, this.#layers, this.#rows, this.#ticks.length);
      return wasm.f32(values[values.length - 1], count * OUTPUTS).slice();
    });
    for (let i = 0; i < count; i++) {
      const cut = wasm.kernels.exp(odds[OUTPUTS * i]);
      const gradual = wasm.kernels.exp(odds[OUTPUTS * i + 1]);
      this.#reader.push(this.#ticks[CONTEXT + i], cut / (1 + cut + gradual), gradual / (1 + cut + gradual));
    }
    wasm.copy(this.#rows + 4 * MEASURES * count, this.#rows, 4 * MEASURES * 2 * CONTEXT);
    this.#ticks.splice(0, count);
  }
}
