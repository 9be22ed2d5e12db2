import speakers from "../../models/speakers.json" with { type: "json" };
import speech from "../../models/speech.json" with { type: "json" };
import type { SpeechModel } from "../speech/model.js";
import { MODEL_VERSION, type Model } from "./model.js";

export const SHIPPED_MODEL: Model = {
  format: "speechshot-model",
  version: MODEL_VERSION,
  speech: speech as SpeechModel,
  speakers,
};
