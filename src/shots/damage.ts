import type { FrameInfo } from "./finder.js";
import { histogramDistance } from "./histogram.js";

/** A distance between histograms that most cuts pass, and a few seconds of one shot seldom do. */
const ANOTHER_SHOT = 0.2;

/**
 * Tells which jumps in the picture damage can explain. Damage lasts until a key frame, and encoders put those at cuts,
 * so the frame that ends it is believed where it is unlike both the last sound frame and the damaged one before it.
 */
export class DamageJudge {
  #lastSound: Int32Array | undefined;
  #lastDamaged: Int32Array | undefined;

  excuses({ damaged, healed }: FrameInfo, histogram: Int32Array): boolean {
    if (damaged && !healed) {
      this.#lastDamaged = histogram;
      return true;
    }
    const recovering = damaged || this.#lastDamaged !== undefined;
    const like = (other: Int32Array | undefined) =>
      other !== undefined && histogramDistance(other, histogram) < ANOTHER_SHOT;
    const excused = recovering && (!this.#lastSound || like(this.#lastSound) || like(this.#lastDamaged));
    this.#lastSound = histogram;
    this.#lastDamaged = undefined;
    return excused;
  }
}
