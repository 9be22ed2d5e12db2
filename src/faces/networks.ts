import { decodeBase64 } from "../core/base64.js";
import type { NetworkModel } from "./layers.js";

export interface FaceNetworks {
  detector: NetworkModel;
  mesh: NetworkModel;
}

let loaded: FaceNetworks | undefined;

/** `readWeights` gives the text of `bundledFaceWeights`. It is not called again once it has succeeded. */
export async function loadFaceNetworks(readWeights: () => Promise<string>): Promise<FaceNetworks> {
  loaded ??= JSON.parse(await readWeights(), (key, value) =>
    key === "weights" && typeof value === "string" ? decodeBase64(value) : value,
  ) as FaceNetworks;
  return loaded;
}
