import { range } from "../../core/numbers.js";
import type { Random } from "../../core/random.js";
import type { Wasm } from "../../kernels/wasm.js";
import { unpackLayer } from "../../learning/network.js";
import type { Example } from "../../learning/svm-solver.js";
import { LIP_RATE } from "../../lips/columns.js";
import type { SyncNetworks } from "../model.js";
import { paperCorrelations } from "../paper-features.js";
import { CURVES, lagCorrelations, lipCurves, soundCurves } from "../sync-curves.js";
import { syncFeatures } from "../sync-features.js";
import type { Take } from "./takes.js";

/** A window of lips with a window of sound: their own, or dubbed from elsewhere. */
export interface Pairing {
  seen: Take;
  seenFrom: number;
  heard: Take;
  heardFrom: number;
  rows: number;
}

/** Draws takes in proportion to their length. */
function weighted(takes: Take[]): Take[] {
  return takes.flatMap((take) => range(Math.ceil(take.rows / (2 * LIP_RATE))).map(() => take));
}

/**
 * Windows of these lengths, each with its own sound and with that of another take or time. Dubbing makes
 * the hardest kind of narrated shot, which labelled footage seldom holds.
 */
export function drawPairings(random: Random, takes: Take[], count: number, lengths: number[]): Pairing[] {
  const pool = weighted(takes);
  return range(count).flatMap(() => {
    const [seen, heard] = [random.pick(pool), random.pick(pool)];
    const rows = Math.min(seen.rows, heard.rows, random.pick(lengths));
    const [seenFrom, heardFrom] = [seen, heard].map((take) => random.below(take.rows - rows + 1));
    const own = { seen, seenFrom, heard: seen, heardFrom: seenFrom, rows };
    const isApart = heard !== seen || Math.abs(heardFrom - seenFrom) >= LIP_RATE;
    return isApart ? [own, { seen, seenFrom, heard, heardFrom, rows }] : [own];
  });
}

export function isTrue({ seen, seenFrom, heard, heardFrom }: Pairing): boolean {
  return seen === heard && seenFrom === heardFrom && seen.speaks;
}

export function paperExamples(wasm: Wasm, pairings: Pairing[]): Example[] {
  return pairings.map((pairing) => {
    const lips = pairing.seen.paperLips.map((series) => series.subarray(pairing.seenFrom));
    const sound = pairing.heard.paperSound.map((series) => series.subarray(pairing.heardFrom));
    return {
      features: paperCorrelations(wasm, lips, sound, { first: 0, count: pairing.rows }),
      positive: isTrue(pairing),
    };
  });
}

export function syncExamples(wasm: Wasm, networks: SyncNetworks, pairings: Pairing[]): Example[] {
  const [lipNetwork, soundNetwork] = [networks.lipNetwork, networks.soundNetwork].map((layers) =>
    layers.map(unpackLayer),
  );
  const lipsOf = new Map(
    [...new Set(pairings.map(({ seen }) => seen))].map((take) => [take, lipCurves(wasm, lipNetwork, take.lips)]),
  );
  const soundOf = new Map(
    [...new Set(pairings.map(({ heard }) => heard))].map((take) => [take, soundCurves(wasm, soundNetwork, take.sound)]),
  );
  return pairings.map((pairing) => {
    const { seen, seenFrom, heard, heardFrom, rows } = pairing;
    const lips = (lipsOf.get(seen) as Float32Array).subarray(seenFrom * CURVES);
    const sound = (soundOf.get(heard) as Float32Array[]).map((curves) => curves.subarray(heardFrom * CURVES));
    const inputs = {
      ...seen,
      openings: seen.openings.subarray(seenFrom),
      energies: heard.energies.subarray(heardFrom),
    };
    const window = { first: 0, count: rows };
    const { features } = syncFeatures(lagCorrelations(wasm, lips, sound, window), inputs, window, 0);
    return { features, positive: isTrue(pairing) };
  });
}
