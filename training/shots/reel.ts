// Edits footage into short programmes whose transitions are known exactly.
import type { Random } from "../../src/core/random.js";
import type { Labels } from "../../src/evaluation/labels.js";
import { expose, type Framing, jolted, photograph, randomPath, steadyPath } from "./camera.js";
import { type Area, blend, type Canvas, ease, LUMA_BYTES, light, lumaDistance, newCanvas, WHOLE } from "./canvas.js";
import { lettering, type Painter, pressDisturbances, randomDisturbances, type Setting } from "./disturbances.js";
import { dissolve, type Effect, push, randomEffect, swing } from "./effects.js";

/** Frames of one unbroken shot. */
export interface Take {
  frames: Uint8Array[];
  /** Takes of one programme or one speaker look alike. */
  origin: string;
}

export interface Reel {
  rate: number;
  frames: number;
  labels: Labels;
  /** Draws the frames, in order. */
  draw: (frame: number, canvas: Canvas) => void;
}

type Pace = "interview" | "usual" | "hectic" | "headlines";

/** To the shot before: the same view later, another part of it, a similar take, or any other. */
type Relation = "jump" | "nearby" | "similar" | "other";

interface Setup {
  take: Take;
  home: Framing;
  /** Where in the take it starts, in frames. */
  from: number;
}

const SHOTS = 8;
/** Below this many grey levels, a viewer might not notice a cut, or tell a gradual transition from motion. */
const VISIBLE_CUT = 3.5;
const VISIBLE_GRADUAL = 14;

function randomSetup(random: Random, take: Take): Setup {
  const size = random.pick([1, random.uniform(0.7, 1), random.uniform(0.4, 0.7), random.uniform(0.4, 0.55)]);
  // Close framings keep to the upper middle, where studios show their field footage.
  const [x, y] = [0.5 + (1 - size) * random.uniform(-0.2, 0.2), 0.5 - (1 - size) * random.uniform(0, 0.35)];
  return { take, home: { x, y, size: size * random.pick([-1, 1]) }, from: random.below(take.frames.length) };
}

function nextSetup(random: Random, takes: Take[], last: Setup, kind: Relation): Setup {
  const similar = random.pick(takes.filter((take) => take.origin === last.take.origin));
  if (kind === "jump") {
    const size = last.home.size * random.pick([1, 1, 1, 1, 0.8, 1.25]);
    return { take: similar, home: { ...last.home, size }, from: random.below(similar.frames.length) };
  }
  if (kind === "nearby") return randomSetup(random, last.take);
  if (kind === "similar") return randomSetup(random, similar);
  return randomSetup(random, random.pick(takes));
}

function effectFor(random: Random, pace: Pace): (setting: Setting) => Effect {
  if (pace === "headlines") return push;
  return pace !== "interview" && random.chance(0.15) ? swing : randomEffect;
}

function film({ take, home, from }: Setup, setting: Setting, rate: number, pace: Pace): Painter {
  const [calm, hectic] = [pace === "interview", pace === "hectic"];
  const { random, seconds } = setting;
  const smooth = calm ? steadyPath(random, home) : randomPath(random, home, seconds, hectic);
  const path = random.chance(0.2) ? jolted(random, smooth, seconds) : smooth;
  const speed = (rate === 30 ? 30 : 25) * (calm ? 1 : random.pick([0, 1, 1, 1, 1, 1, 1, 2, 2, 3, 5]));
  const shutter = random.pick([0.004, 0.02, 0.02]);
  const [gain, lift] = calm || random.chance(0.6) ? [1, 0] : [random.uniform(0.3, 1.4), random.pick([0, 0, 50])];
  const focus = {
    blur: !calm && random.chance(0.07) ? random.uniform(0.005, 0.02) : 0,
    at: random.uniform(0, seconds),
  };
  // Recordings drop frames now and then, and those converted from another rate advance unevenly.
  const drop = { seconds: random.chance(0.1) ? random.uniform(0.04, 0.1) : 0, at: random.uniform(0, seconds) };
  const unevenness = !calm && random.chance(0.1) ? random.uniform(0.01, 0.04) : 0;
  const undisturbed = calm && random.chance(0.6);
  const disturbances =
    pace === "headlines" ? pressDisturbances(setting) : undisturbed ? [] : randomDisturbances(setting, hectic);
  const last = take.frames.length - 1;
  return (shown, canvas) => {
    const time = shown + (shown > drop.at ? drop.seconds : 0) + unevenness * Math.sin(700 * shown * shown);
    const position = Math.round(from + Math.max(0, time) * speed) % (2 * last);
    const defocus = focus.blur * ease(1.5 - 2 * Math.abs(time - focus.at));
    expose(take.frames[last - Math.abs(last - position)], path(time), path(time + shutter), defocus, canvas);
    if (gain !== 1) light(canvas, gain, lift);
    for (const disturb of disturbances) disturb(shown, canvas);
  };
}

/** What stays the same through a programme: bars, a ticker or a frame around the picture, no colour, and noise. */
function houseStyle({ random, still }: Setting): (canvas: Canvas) => void {
  const sides = (width: number): Area[] => [
    { ...WHOLE, right: width },
    { ...WHOLE, left: 1 - width },
  ];
  const ends = (height: number): Area[] => [
    { ...WHOLE, bottom: height },
    { ...WHOLE, top: 1 - height },
  ];
  const borders = [ends(0.13), sides(0.125), sides(0.34), [{ ...WHOLE, top: 0.78 }], [...sides(0.15), ...ends(0.14)]];
  const covered = random.chance(0.35) ? random.pick(borders) : [];
  const cover = random.pick([newCanvas, newCanvas, still, () => lettering(random)])();
  const grey = random.chance(0.08);
  const grain = random.pick([0, 0, 1.5, 4]);
  const noise = new Int8Array(grain && 2 * LUMA_BYTES).map(() => Math.round(grain * random.normal()));
  return (canvas) => {
    if (grey) canvas.fill(128, LUMA_BYTES);
    if (grain) for (let i = 0, at = random.below(LUMA_BYTES); i < LUMA_BYTES; i++) canvas[i] += noise[at + i];
    for (const area of covered) blend(canvas, cover, 1, area);
  };
}

export function editReel(random: Random, takes: Take[], chosenPace?: Pace): Reel {
  const rate = random.pick([25, 25, 25, 25, 30, 30, 30, 24, 12, 15, 50]);
  // Some video repeats frames, having been made at a lower rate.
  const pictureRate = Math.min(rate, random.chance(0.1) ? random.pick([6, 8, 10, 12, 15]) : rate);
  const still = () => {
    const { take, home, from } = randomSetup(random, random.pick(takes));
    const canvas = newCanvas();
    photograph(take.frames[from], home, canvas);
    return canvas;
  };
  const style = houseStyle({ random, seconds: 0, still });
  const shots: { start: number; entry: Effect | undefined; paint: Painter }[] = [];
  const transitions: NonNullable<Labels["transitions"]> = [];
  const [black, incoming, outgoing] = [newCanvas(), newCanvas(), newCanvas()];
  const showBlack: Painter = (_, canvas) => canvas.set(black);
  const pace = chosenPace ?? random.pick<Pace>(["interview", "usual", "usual", "usual", "usual", "hectic", "hectic"]);
  const interview = pace === "interview";
  let setup = randomSetup(random, random.pick(takes));
  let start = 0;
  for (let i = 0; i < SHOTS; i++) {
    const previous = shots.at(-1);
    const isBlack = !interview && previous?.paint !== showBlack && random.chance(0.04);
    const choose = isBlack || previous?.paint === showBlack ? dissolve : effectFor(random, pace);
    const entry = previous && random.chance(interview ? 0.15 : 0.5) ? choose({ random, seconds: 0, still }) : undefined;
    const seconds = (entry?.seconds ?? 0) + random.pick([0.5, 1, 1.5, 2, 3]) * random.uniform(1, 1.6);
    const swings = entry !== undefined && choose === swing;
    const kind = interview ? "jump" : swings ? "nearby" : random.pick<Relation>(["similar", "other", "other"]);
    setup = nextSetup(random, takes, setup, kind);
    const paint = isBlack ? showBlack : film(setup, { random, seconds, still }, rate, pace);
    if (previous && !swings) {
      previous.paint(start - previous.start, outgoing);
      paint(0, incoming);
      for (const canvas of [outgoing, incoming]) style(canvas);
      const optional = lumaDistance(outgoing, incoming) < (entry ? VISIBLE_GRADUAL : VISIBLE_CUT);
      transitions.push({ kind: entry ? "gradual" : "cut", start, end: start + (entry?.seconds ?? 0), optional });
    }
    shots.push({ start, entry, paint });
    start = Math.round((start + seconds) * rate) / rate;
  }
  const draw = (frame: number, canvas: Canvas) => {
    const now = frame / rate + 1e-6;
    const index = shots.findLastIndex((shot) => shot.start <= now);
    const { start, entry, paint } = shots[index];
    const time = Math.floor((now - start) * pictureRate) / pictureRate;
    const mixing = entry && now - start < entry.seconds;
    paint(time, mixing ? incoming : canvas);
    if (mixing) {
      shots[index - 1].paint(time + start - shots[index - 1].start, canvas);
      entry.mix(canvas, incoming, (now - start) / entry.seconds);
    }
    style(canvas);
  };
  return { rate, frames: Math.round(start * rate), labels: { transitions }, draw };
}
