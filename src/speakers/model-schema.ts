import * as z from "zod/mini";
import { networkSchema, numbersSchema } from "../learning/schemas.js";
import { FUSED_CUES, HEARD_CUES } from "./change-cues.js";
import type { SpeakerModel } from "./model.js";
import { OFFSET_BINS } from "./offsets.js";
import { SPEECH_INPUTS } from "./speech-inputs.js";
import { VOICE_INPUTS } from "./voice-inputs.js";
import { LIKENESS_CUES, VOICE_DIMENSIONS } from "./voice-print.js";

export const speakerModelSchema: z.ZodMiniType<SpeakerModel> = z.object({
  speech: networkSchema(SPEECH_INPUTS, 1),
  voice: networkSchema(VOICE_INPUTS, VOICE_DIMENSIONS + 1),
  sameVoice: numbersSchema(LIKENESS_CUES + 1),
  heardChange: numbersSchema(HEARD_CUES + 1),
  fusedChange: numbersSchema(FUSED_CUES + 1),
  offsets: numbersSchema(OFFSET_BINS, z.number().check(z.gte(0), z.lte(1))),
});
