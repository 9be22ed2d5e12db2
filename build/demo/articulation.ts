// Moves a mouth to a voice. The formants follow the mouth's shape, so the shape can be read back from them.
import { clamp, quantile, range } from "../../src/core/numbers.js";
import { bandPass, SAMPLE_RATE } from "./sound.js";

export interface Mouth {
  /** From closed (0) to wide open (1). */
  opening: number;
  /** From rounded (-1) to spread (1). */
  spread: number;
  /** How far the lips are drawn back from the teeth, from 0 to 1. */
  teeth: number;
}

/** Lips move this many seconds before the sound that they shape. */
const ANTICIPATION = 0.03;

/** The band's level around each frame, over `seconds` either side, where 1 is among its loudest. */
function envelope(band: Float32Array, frameRate: number, seconds: number): number[] {
  const reach = Math.round(seconds * SAMPLE_RATE);
  const levels = range(Math.round((band.length * frameRate) / SAMPLE_RATE)).map((frame) => {
    const centre = Math.round((frame / frameRate + ANTICIPATION) * SAMPLE_RATE);
    let power = 0;
    for (let i = -reach; i <= reach; i++) power += (1 - Math.abs(i) / reach) * (band[centre + i] ?? 0) ** 2;
    return Math.sqrt(power);
  });
  const loud = quantile(levels, 0.95);
  return levels.map((level) => level / loud);
}

/** One mouth for each frame. */
export function articulate(voice: Float32Array, frameRate: number): Mouth[] {
  const level = (low: number, high: number, seconds: number) =>
    envelope(bandPass(voice, low, high), frameRate, seconds);
  // An open jaw raises the first formant into this band. Stops and nasals leave it empty, and so close the lips.
  const open = level(550, 1300, 0.045);
  const voiced = level(400, 3000, 0.045);
  // The second formant is low for rounded lips and high for spread ones.
  const rounded = level(600, 1200, 0.09);
  const spread = level(1900, 3000, 0.09);
  const hiss = level(4000, 8000, 0.06);
  return open.map((_, i) => ({
    opening: clamp(0.65 * open[i] ** 0.8 + 0.4 * voiced[i] ** 0.8 + 0.08 * hiss[i] - 0.08, 0, 1),
    spread: clamp((1.3 * (spread[i] + 0.4 * hiss[i] - rounded[i])) / (spread[i] + rounded[i] + 0.3), -1, 1),
    teeth: clamp(hiss[i] + 0.4 * spread[i], 0, 1),
  }));
}
