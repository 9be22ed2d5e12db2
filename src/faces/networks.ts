import type { NetworkModel } from "./layers.js";

export interface FaceNetworks {
  detector: NetworkModel;
  mesh: NetworkModel;
}

let loaded: FaceNetworks | undefined;

/** `readWeights` gives the text of `bundledFaceWeights`. It is not called again once it has succeeded. */
export async function loadFaceNetworks(readWeights: () => Promise<string>): Promise<FaceNetworks> {
  if (!loaded) {
    const [detector, mesh] = (await readWeights()).split(";").map((part) => {
      const [graph, weights] = part.split(" ");
      return { ...JSON.parse(graph), weights };
    });
    loaded = { detector, mesh };
  }
  return loaded;
}
