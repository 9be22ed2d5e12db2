import type { Classifier } from "../learning/classifier.js";
import type { StoredLayer } from "../learning/network.js";

/** The SVMs of the two stages. Each gives the log-odds of a speech shot. */
export interface Stages {
  lips: Classifier;
  context: Classifier;
}

/** Two networks that turn lips and sound into curves that rise and fall together when the two belong together. */
export interface SyncNetworks {
  lipNetwork: StoredLayer[];
  soundNetwork: StoredLayer[];
}

export interface SpeechModel extends SyncNetworks {
  default: Stages;
  paper: Stages;
}
