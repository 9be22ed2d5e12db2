import speakers from "../../models/speakers.json" with { type: "json" };
import speech from "../../models/speech.json" with { type: "json" };
import type { SpeechModel } from "../speech/model.js";
import type { Model } from "./model.js";

export const SHIPPED_MODEL: Model = { format: "speechshot-model", version: 1, speech: speech as SpeechModel, speakers };
