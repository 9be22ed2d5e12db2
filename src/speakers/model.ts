import type { Weights } from "../learning/logistic.js";
import type { StoredLayer } from "../learning/network.js";

export interface SpeakerModel {
  /** From a step's surroundings to the log-odds that somebody speaks. */
  speech: StoredLayer[];
  /** From a step to a point that tells voices apart, and how much that step counts. */
  voice: StoredLayer[];
  /** Whether two stretches of speech are one voice. */
  sameVoice: Weights;
  /** Whether the speaker changes at a boundary: by the sound alone, and with the picture. */
  heardChange: Weights;
  fusedChange: Weights;
  /** How speaker changes lie about the nearest transition: their share in each bin of offsets. */
  offsets: number[];
}

/** The part that only the corpus teaches. */
export type Networks = Pick<SpeakerModel, "speech" | "voice">;
