import type { Random } from "../../core/random.js";
import type { Wasm } from "../../kernels/wasm.js";
import { fitNetworks, packLayer, randomNetwork } from "../../learning/fit-network.js";
import { type Layer, unpackLayer } from "../../learning/network.js";
import type { SyncNetworks } from "../model.js";
import { CURVES, lagCorrelations, lipCurves, soundCurves } from "../sync-curves.js";
import { bestLag } from "../sync-features.js";
import { inputWidth, LIP_INPUT, SOUND_INPUT } from "../sync-inputs.js";
import { Contrast } from "./contrast.js";
import { SCRAP_ROWS, scrapDrawer } from "./scraps.js";
import { secondsOf, type Take } from "./takes.js";

const HIDDEN_UNITS = 48;
const SCRAPS = 96;
const WEIGHT_DECAY = 0.2;
const FRESH_RATE = 0.005;
const ADAPTING_RATE = 0.0005;
/** More updates than this for each second of speech learn the faces themselves. */
const UPDATES_A_SECOND = 0.5;
const MOST_UPDATES = 4000;

/** Each take's own offset, since real files are out of sync by a frame or more. */
function lagsOf(wasm: Wasm, [lipNetwork, soundNetwork]: Layer[][], takes: Take[]): number[] {
  return takes.map(({ lips, sound, rows }) => {
    const curves = [lipCurves(wasm, lipNetwork, lips), soundCurves(wasm, soundNetwork, sound)] as const;
    return bestLag(lagCorrelations(wasm, ...curves, { first: 0, count: rows }), rows, 0).lag;
  });
}

/** Fits the two networks on takes that speak: from `base`, gently, or else from nothing. */
export function fitSyncNetworks(wasm: Wasm, random: Random, takes: Take[], base?: SyncNetworks): SyncNetworks {
  const networks = base
    ? [base.lipNetwork, base.soundNetwork].map((layers) => layers.map(unpackLayer))
    : [LIP_INPUT, SOUND_INPUT].map((shape) => randomNetwork(random, [inputWidth(shape), HIDDEN_UNITS, CURVES]));
  const improve = (lags: number[], share: number): void =>
    wasm.scoped(() => {
      const updates = Math.ceil(share * Math.min(MOST_UPDATES, UPDATES_A_SECOND * secondsOf(takes)));
      const schedule = { updates, rate: base ? ADAPTING_RATE : FRESH_RATE, weightDecay: WEIGHT_DECAY };
      const draw = scrapDrawer(random, takes, lags, SCRAPS);
      const contrast = new Contrast(wasm, SCRAPS, SCRAP_ROWS * CURVES);
      fitNetworks(wasm, networks, schedule, () => ({
        inputs: draw(),
        differentiate: (outputs) => contrast.differentiate(outputs),
      }));
    });
  // A rough fit that takes every file to be in sync is good enough to find how far each is not.
  if (!base)
    improve(
      takes.map(() => 0),
      0.2,
    );
  improve(lagsOf(wasm, networks, takes), 1);
  const [lipNetwork, soundNetwork] = networks.map((layers) => layers.map(packLayer));
  return { lipNetwork, soundNetwork };
}
