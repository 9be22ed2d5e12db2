import type { FrameInfo } from "./finder.js";
import { histogramDistance } from "./histogram.js";

/** A distance between histograms that most cuts pass, and a few seconds of one shot seldom do. */
const ANOTHER_SHOT = 0.2;
/** A picture that was changing by this much, and then waits this long for its next frame, has lost frames. */
const MOVING = 0.005;
const LOST_SECONDS = 0.4;

interface Seen {
  frame: FrameInfo;
  histogram: Int32Array;
}

/**
 * Tells which jumps in the picture damage or lost frames can explain. Damage lasts until a key frame, and encoders put
 * those at cuts, so the frame that ends it is believed where it is unlike both the frame before it and the last one
 * before the damage.
 */
export class DamageJudge {
  #last: Seen | undefined;
  #secondLast: Seen | undefined;
  #beforeDamage: Seen | undefined;

  excuses(frame: FrameInfo, histogram: Int32Array): boolean {
    const last = this.#last;
    const broken = isBroken(frame);
    if (broken) this.#beforeDamage ??= last ?? { frame, histogram };
    const resumes = frame.damaged || (last && isBroken(last.frame)) || this.#followsLoss(frame);
    const isLike = (other?: Seen) => other && histogramDistance(other.histogram, histogram) < ANOTHER_SHOT;
    // A file that starts damaged has shown nothing yet from which to cut.
    const unknownPast = this.#beforeDamage && isBroken(this.#beforeDamage.frame);
    const excused = broken || (resumes && (unknownPast || isLike(last) || isLike(this.#beforeDamage)));
    if (frame.healed) this.#beforeDamage = undefined;
    this.#secondLast = last;
    this.#last = { frame, histogram };
    return Boolean(excused);
  }

  #followsLoss({ time, index }: FrameInfo): boolean {
    const [last, earlier] = [this.#last, this.#secondLast];
    if (!last || !earlier || index !== last.frame.index + 1 || time - last.frame.time < LOST_SECONDS) return false;
    const steady = last.frame.time - earlier.frame.time < LOST_SECONDS / 2;
    return steady && histogramDistance(earlier.histogram, last.histogram) > MOVING;
  }
}

function isBroken({ damaged, healed }: FrameInfo): boolean {
  return Boolean(damaged && !healed);
}
