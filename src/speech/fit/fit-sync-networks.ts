import { range, sum } from "../../core/numbers.js";
import type { Random } from "../../core/random.js";
import type { Wasm } from "../../kernels/wasm.js";
import { fitNetworks, packLayer, randomNetwork } from "../../learning/fit-network.js";
import { type Layer, unpackLayer } from "../../learning/network.js";
import { LIP_RATE } from "../../lips/columns.js";
import type { SyncNetworks } from "../model.js";
import { CURVES, lagCorrelations, lipCurves, soundCurves } from "../sync-curves.js";
import { syncFeatures } from "../sync-features.js";
import { inputWidth, LIP_INPUT, MOST_LAG, SOUND_INPUT, STEPS_PER_ROW, writeInputs } from "../sync-inputs.js";
import { Contrast } from "./contrast.js";
import type { Take } from "./takes.js";

const HIDDEN_UNITS = 48;
const WEIGHT_DECAY = 0.2;
const DROPPED_SHARE = 0.1;
const SCRAPS = 96;
const SCRAP_ROWS = 16;
const SHAPES = [LIP_INPUT, SOUND_INPUT];
/** Updates for each second of speech, up to a limit: a little footage should only nudge a fitted network. */
const UPDATES_A_SECOND = 1.5;

/** Each take's own offset, since real files are out of sync by a frame or more. */
function lagsOf(wasm: Wasm, [lipNetwork, soundNetwork]: Layer[][], takes: Take[]): number[] {
  return takes.map(({ lips, sound, rows }) => {
    const curves = [lipCurves(wasm, lipNetwork, lips), soundCurves(wasm, soundNetwork, sound)] as const;
    return syncFeatures(lagCorrelations(wasm, ...curves, { first: 0, count: rows }), rows, 1, 0).lag;
  });
}

/** Zeroes a few random columns of one scrap, so that no feature is relied on alone. */
function dropColumns(random: Random, inputs: Float32Array, columns: number): void {
  for (let column = 0; column < columns; column++) {
    if (random.chance(DROPPED_SHARE)) for (let at = column; at < inputs.length; at += columns) inputs[at] = 0;
  }
}

function improve(
  wasm: Wasm,
  random: Random,
  networks: Layer[][],
  takes: Take[],
  lags: number[],
  updates: number,
  rate: number,
): void {
  const places = takes.flatMap(({ rows }, take) => range(rows - SCRAP_ROWS + 1).map((first) => ({ take, first })));
  const inputs = SHAPES.map((shape) => new Float32Array(SCRAPS * SCRAP_ROWS * inputWidth(shape)));
  wasm.scoped(() => {
    const contrast = new Contrast(wasm, SCRAPS, SCRAP_ROWS * CURVES);
    fitNetworks(wasm, networks, { updates, rate, weightDecay: WEIGHT_DECAY }, () => {
      for (let scrap = 0; scrap < SCRAPS; scrap++) {
        const { take, first } = random.pick(places);
        const [lips, sound] = inputs.map((all) =>
          all.subarray((scrap * all.length) / SCRAPS, ((scrap + 1) * all.length) / SCRAPS),
        );
        const step = first * STEPS_PER_ROW + MOST_LAG + lags[take];
        writeInputs(takes[take].lips, LIP_INPUT, { first, count: SCRAP_ROWS }, 1, lips);
        writeInputs(takes[take].sound, SOUND_INPUT, { first: step, count: SCRAP_ROWS }, STEPS_PER_ROW, sound);
        dropColumns(random, lips, LIP_INPUT.columns);
        dropColumns(random, sound, SOUND_INPUT.columns);
      }
      return { inputs, differentiate: (outputs) => contrast.differentiate(outputs) };
    });
  });
}

/** Fits the two networks on takes that speak: from `base`, gently, or else from nothing. */
export function fitSyncNetworks(
  wasm: Wasm,
  random: Random,
  takes: Take[],
  mostUpdates: number,
  base?: SyncNetworks,
): SyncNetworks {
  const updates = Math.min(mostUpdates, Math.ceil((UPDATES_A_SECOND * sum(takes.map(({ rows }) => rows))) / LIP_RATE));
  const networks = base
    ? [base.lipNetwork, base.soundNetwork].map((layers) => layers.map(unpackLayer))
    : SHAPES.map((shape) => randomNetwork(random, [inputWidth(shape), HIDDEN_UNITS, CURVES]));
  if (!base)
    improve(
      wasm,
      random,
      networks,
      takes,
      takes.map(() => 0),
      Math.ceil(updates / 5),
      0.005,
    );
  const lags = lagsOf(wasm, networks, takes);

  improve(wasm, random, networks, takes, lags, updates, base ? 0.0005 : 0.005);
  const [lipNetwork, soundNetwork] = networks.map((layers) => layers.map(packLayer));
  return { lipNetwork, soundNetwork };
}
