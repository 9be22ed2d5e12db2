// The second stage's features: how speech shots tend to be filmed and edited.
import { type AudioFeatures, COLUMNS, ENERGY, ROW_RATE } from "../audio/features.js";
import { clamp, mean, quantile, sum } from "../core/numbers.js";
import type { Span } from "../core/result.js";
import type { DetectedShot } from "../shots/detector.js";
import { histogramDistance } from "../shots/histogram.js";
import type { Hearing } from "./lip-stage.js";
import type { ShotFace } from "./shot-faces.js";

/** fw1, fw2 and fb1 to fb6 come first, and the default method adds the rest. */
export const PAPER_CONTEXT_FEATURES = 8;
export const CONTEXT_FEATURES = PAPER_CONTEXT_FEATURES + 7;

/** Seconds to each side of a cut: for its volume, as in the paper, and for comparing voices. */
const CUT_REACH = 1 / 30;
const VOICE_REACH = 3;
/** Seconds of a long shot that its levels are taken from. */
const MOST_LEVEL_SECONDS = 60;
/** In the logarithm of power, below a shot's loud parts. It keeps digital silence from counting as extreme. */
const LEVEL_RANGE = 12;
const MOST_VOICE_ODDS = 4;

/** A shot beside the one in question. */
export interface Neighbour {
  shot: DetectedShot;
  /** Whether its lips alone say that it is a speech shot. */
  onScreen: boolean;
}

export interface ShotContext {
  shot: DetectedShot;
  faces: ShotFace[];
  previous: Neighbour | undefined;
  next: Neighbour | undefined;
}

function energiesIn(audio: AudioFeatures, { start, end }: Span): Float32Array {
  const count = clamp(Math.round((end - start) * ROW_RATE), 1, MOST_LEVEL_SECONDS * ROW_RATE);
  const rows = audio.read(Math.round(start * ROW_RATE), count);
  return new Float32Array(count).map((_, row) => rows[row * COLUMNS + ENERGY]);
}

/** The mean of the quietest tenth. */
function noiseOf(energies: Float32Array): number {
  return mean(energies.toSorted().subarray(0, Math.ceil(energies.length / 10)));
}

/** Levels are relative to the shot's loud parts, so that gain does not matter. A missing neighbour mirrors the other. */
export function contextFeatures(
  audio: AudioFeatures,
  hearing: Hearing,
  { shot, faces, previous, next }: ShotContext,
): number[] {
  const energies = energiesIn(audio, shot);
  const loud = quantile(energies, 0.9);
  const relative = (energy: number): number => clamp(energy - loud, -LEVEL_RANGE, 0);
  const noise = relative(noiseOf(energies));
  const across = (neighbour: Neighbour | undefined, earlier: DetectedShot, later: DetectedShot) => {
    const cut = later.start;
    const before = { start: Math.max(earlier.start, cut - VOICE_REACH), end: cut };
    const after = { start: cut, end: Math.min(later.end, cut + VOICE_REACH) };
    return {
      change: histogramDistance(earlier.lastHistogram, later.firstHistogram),
      volume: relative(mean(energiesIn(audio, { start: cut - CUT_REACH, end: cut + CUT_REACH }))),
      noise: neighbour ? noise - relative(noiseOf(energiesIn(audio, neighbour.shot))) : 0,
      runsOn: clamp(hearing.sameVoice(before, after), -MOST_VOICE_ODDS, MOST_VOICE_ODDS),
      onScreen: neighbour?.onScreen,
    };
  };
  const ending = next && across(next, shot, next.shot);
  const opening = previous ? across(previous, previous.shot, shot) : (ending ?? across(undefined, shot, shot));
  const sides = [opening, ending ?? opening];
  const voiceOdds = (onScreen: boolean, sign: number): number =>
    sum(sides.map((side) => (side.onScreen === onScreen ? Math.max(0, sign * side.runsOn) : 0)));
  const [{ box, size }] = faces;
  return [
    histogramDistance(shot.firstHistogram, shot.lastHistogram),
    noise,
    ...sides.map((side) => side.change),
    ...sides.map((side) => side.volume),
    ...sides.map((side) => side.noise),
    voiceOdds(false, 1),
    Math.max(0, Math.min(...sides.map((side) => (side.onScreen ? 0 : side.runsOn)))),
    voiceOdds(true, 1),
    voiceOdds(false, -1) + voiceOdds(true, -1),
    Math.min(size, 0.3),
    Math.abs(box.x + box.width / 2 - 0.5),
    Math.min(3, faces.filter((face) => face.size > 0.7 * size).length),
  ];
}
