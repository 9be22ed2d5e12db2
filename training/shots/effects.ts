// The gradual transitions of a vision mixer.
import { clamp } from "../../src/core/numbers.js";
import type { Random } from "../../src/core/random.js";
import { BLACK, blend, type Canvas, drawMoved, ease, newCanvas, randomColour, smear, WHITE } from "./canvas.js";
import { lettering, type Setting } from "./disturbances.js";

/** Draws, over the outgoing picture, the transition at a progress from 0 to 1. */
export type Mix = (outgoing: Canvas, incoming: Canvas, progress: number) => void;

export interface Effect {
  seconds: number;
  mix: Mix;
}

export function dissolve({ random }: Setting): Effect {
  const curve = random.chance(0.25) ? ease : (progress: number) => progress;
  const seconds = random.pick([0.16, 0.24, 0.33, 0.5, 0.5, 0.7, 1, 1, 1.4, 2]) * random.uniform(0.85, 1.15);
  return { seconds, mix: (outgoing, incoming, progress) => blend(outgoing, incoming, curve(progress)) };
}

/** A dissolve through a blur. */
function blurredDissolve({ random }: Setting): Effect {
  const blur = random.uniform(0.05, 0.3);
  const mix: Mix = (outgoing, incoming, progress) => {
    blend(outgoing, incoming, ease(progress));
    smear(outgoing, blur * (1 - Math.abs(2 * progress - 1)));
  };
  return { seconds: random.uniform(0.2, 0.8), mix };
}

function dip({ random }: Setting): Effect {
  const colour = newCanvas(random.pick([BLACK, WHITE]));
  const seconds = random.uniform(0.2, colour[0] === BLACK[0] ? 1.6 : 1);
  const depth = random.uniform(0.9, 1 + 0.12 / seconds);
  const turn = random.pick([0.5, 0.5, 0.5, 0.3, 0.1]);
  const mix: Mix = (outgoing, incoming, progress) => {
    if (progress > turn) outgoing.set(incoming);
    blend(outgoing, colour, Math.min(1, depth * Math.min(progress / turn, (1 - progress) / (1 - turn))));
  };
  return { seconds, mix };
}

/** When, from 0 to 1, a wipe reaches each place. */
function wipePattern(random: Random): (x: number, y: number) => number {
  const pattern = random.pick<(x: number, y: number) => number>([
    (x) => x,
    (x) => x,
    (_, y) => y,
    (x, y) => 0.7 * x + 0.3 * y,
    (x, y) => 0.8 * x + 0.4 * Math.abs(y - 0.5),
    (x) => Math.abs(2 * x - 1),
    (x, y) => Math.sqrt(3 * (x - 0.5) * (x - 0.5) + (y - 0.5) * (y - 0.5)),
    (x, y) => 2 * Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)),
    (x, y) => 0.5 + Math.atan2(x - 0.5, y - 0.5) / (2 * Math.PI),
    (x) => (6 * x) % 1,
  ]);
  return random.chance(0.5) ? pattern : (x, y) => 1 - pattern(x, y);
}

/** A plain wipe, or one led by a band of graphics that may be wide enough to hide both shots. */
function wipe({ random, still }: Setting): Effect {
  const pattern = wipePattern(random);
  const sharpness = random.pick([100, 100, 12, 4]);
  const band = random.pick([0, 0, 0, 0.05, 0.3, 0.7, 1.2]);
  const graphic = random.pick([() => newCanvas(randomColour(random)), () => lettering(random), still])();
  const moving = graphic.slice();
  const mix: Mix = (outgoing, incoming, progress) => {
    const front = progress * (1 + band + 1 / sharpness);
    if (band > 0) {
      drawMoved(moving, graphic, progress - 0.5, 0);
      blend(outgoing, moving, (x, y) => sharpness * (front - pattern(x, y)));
    }
    blend(outgoing, incoming, (x, y) => sharpness * (front - band - pattern(x, y)));
  };
  return { seconds: random.uniform(0.25, 1.3), mix };
}

/** The new shot pushes the old one out, slides over it, or is uncovered by it. */
export function push({ random }: Setting): Effect {
  const [across, down] = random.pick([
    [1, 0],
    [-1, 0],
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]);
  const style = random.pick(["push", "push", "cover", "uncover"]);
  const eased = random.chance(0.5);
  const mix: Mix = (outgoing, incoming, progress) => {
    const done = eased ? ease(progress) : clamp(progress, 0, 1);
    const old = outgoing.slice();
    if (style === "uncover") outgoing.set(incoming);
    else drawMoved(outgoing, incoming, across * (done - 1), down * (done - 1));
    if (style !== "cover") drawMoved(outgoing, old, across * done, down * done);
  };
  return { seconds: random.uniform(0.3, 1.2), mix };
}

/**
 * No transition, but the camera swinging to something new, which footage of one view cannot show. Unlike a push, it
 * has no seam, it blurs, and it wanders up and down.
 */
export function swing({ random }: Setting): Effect {
  const seconds = random.uniform(0.35, 1.6);
  const direction = random.pick([-1, 1]);
  const shared = random.uniform(0.15, 0.35);
  const [shutter, wander] = [random.uniform(0.008, 0.035), 0.05 * random.normal()];
  const mix: Mix = (outgoing, incoming, progress) => {
    const travel = (1 - shared) * ease(progress);
    const [old, next] = [outgoing.slice(), incoming.slice()];
    drawMoved(outgoing, old, -direction * travel, 0);
    drawMoved(next, incoming, direction * (1 - shared - travel), 0);
    // The views overlap, with a soft join that comes in at one edge and leaves by the other.
    const join = 1 - ease(progress);
    const softness = 0.01 + 2 * shared * Math.min(join, 1 - join);
    blend(outgoing, next, (x) => 0.5 + (0.5 + direction * (x - 0.5) - join) / softness);
    drawMoved(outgoing, outgoing.slice(), 0, wander * Math.sin(Math.PI * progress));
    smear(outgoing, (6 * progress * (1 - progress) * shutter) / seconds);
  };
  return { seconds, mix };
}

export function randomEffect(setting: Setting): Effect {
  return setting.random.pick([
    dissolve,
    dissolve,
    dissolve,
    dissolve,
    dissolve,
    dissolve,
    blurredDissolve,
    dip,
    dip,
    dip,
    wipe,
    wipe,
    wipe,
    push,
    push,
  ])(setting);
}
