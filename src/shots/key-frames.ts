import { argMax, sum } from "../core/numbers.js";
import type { CountedFrame } from "./finder.js";
import { histogramDistance } from "./histogram.js";

const MOST_SAMPLES = 12;
const FIRST_SPACING = 0.15;
const MOST_KEY_FRAMES = 3;
/** A further key frame must be this far, by histogram, from those already chosen. */
const NEW_VIEW = 0.3;

/** Chooses a shot's key frames from a few evenly spread samples, which it thins as the shot grows. */
export class KeyFrameChooser {
  #samples: CountedFrame[] = [];
  #spacing = FIRST_SPACING;

  add(frame: CountedFrame): void {
    const last = this.#samples.at(-1);
    if (last && frame.time - last.time < this.#spacing) return;
    if (this.#samples.push(frame) <= MOST_SAMPLES) return;
    this.#samples = this.#samples.filter((_, i) => i % 2 === 0);
    this.#spacing *= 2;
  }

  /** The time of the sample most like the rest, then of those that show something else. None for no samples. */
  choose(): number[] {
    // The ends of a shot may hold traces of its neighbours.
    const samples = this.#samples.length > 2 ? this.#samples.slice(1, -1) : this.#samples;
    if (samples.length === 0) return [];
    const distances = samples.map((a) => samples.map((b) => histogramDistance(a.histogram, b.histogram)));
    const chosen = [argMax(distances.map((row) => -sum(row)))];
    while (chosen.length < MOST_KEY_FRAMES) {
      const novelty = distances.map((row) => Math.min(...chosen.map((i) => row[i])));
      const next = argMax(novelty);
      if (novelty[next] < NEW_VIEW) break;
      chosen.push(next);
    }
    return chosen.map((i) => samples[i].time);
  }
}
