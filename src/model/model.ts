import type { SpeakerModel } from "../speakers/model.js";
import type { SpeechModel } from "../speech/model.js";

export const MODEL_VERSION = 1;

/** All that `speechshot train` fits. */
export interface Model {
  format: "speechshot-model";
  version: typeof MODEL_VERSION;
  speech: SpeechModel;
  speakers: SpeakerModel;
}

/** The user's model, checked, or else the shipped one. Both load on demand, as a search for shots needs neither. */
export async function loadModel(given?: string | object): Promise<Model> {
  if (given === undefined) return (await import("./shipped.js")).SHIPPED_MODEL;
  return (await import("./model-file.js")).parseModel(given);
}
