import * as z from "zod/mini";
import { checkStored, parseStored, type StoredKind } from "../core/stored-json.js";
import { classifierSchema, networkSchema } from "../learning/schemas.js";
import { speakerModelSchema } from "../speakers/model-schema.js";
import { CONTEXT_FEATURES, PAPER_CONTEXT_FEATURES } from "../speech/context-features.js";
import { PAPER_FEATURES } from "../speech/paper-features.js";
import { CURVES } from "../speech/sync-curves.js";
import { SYNC_FEATURES } from "../speech/sync-features.js";
import { inputWidth, LIP_INPUT, SOUND_INPUT } from "../speech/sync-inputs.js";
import { MODEL_VERSION, type Model } from "./model.js";

export const MODEL_FILE: StoredKind<Model> = {
  what: "model file",
  maxLength: 20e6,
  version: MODEL_VERSION,
  schema: z.object({
    format: z.literal("speechshot-model"),
    version: z.literal(MODEL_VERSION),
    speech: z.object({
      lipNetwork: networkSchema(inputWidth(LIP_INPUT), CURVES),
      soundNetwork: networkSchema(inputWidth(SOUND_INPUT), CURVES),
      default: z.object({ lips: classifierSchema(SYNC_FEATURES), context: classifierSchema(CONTEXT_FEATURES) }),
      paper: z.object({ lips: classifierSchema(PAPER_FEATURES), context: classifierSchema(PAPER_CONTEXT_FEATURES) }),
    }),
    speakers: speakerModelSchema,
  }),
};

export function parseModel(given: string | object): Model {
  return typeof given === "string" ? parseStored(given, MODEL_FILE) : checkStored(given, MODEL_FILE);
}
