import * as z from "zod/mini";
import { FUSED_CUES, HEARD_CUES } from "./change-cues.js";
import type { SpeakerModel } from "./model.js";
import type { StoredLayer } from "./network.js";
import { OFFSET_BINS } from "./offsets.js";
import { SPEECH_INPUTS } from "./speech-inputs.js";
import { VOICE_INPUTS } from "./voice-inputs.js";
import { LIKENESS_CUES, VOICE_DIMENSIONS } from "./voice-print.js";

const MOST_LAYERS = 8;
const MOST_WIDTH = 1024;

function network(inputs: number, outputs: number): z.ZodMiniType<StoredLayer[]> {
  const layer = z.object({
    weights: z.string().check(z.regex(/^[A-Za-z0-9+/]+$/)),
    scale: z.number(),
    bias: z.array(z.number()).check(z.minLength(1), z.maxLength(MOST_WIDTH)),
  });
  const fitTogether = (layers: StoredLayer[]): boolean =>
    layers.every(({ weights, bias }, i) => {
      const widthFits = i === layers.length - 1 ? bias.length === outputs : bias.length % 4 === 0;
      return widthFits && weights.length === (layers[i - 1]?.bias.length ?? inputs) * bias.length;
    });
  const message = `needs layers that lead from ${inputs} inputs to ${outputs}, by widths that are multiples of four`;
  return z.array(layer).check(z.minLength(1), z.maxLength(MOST_LAYERS), z.refine(fitTogether, message));
}

function weights(cues: number): z.ZodMiniType<number[]> {
  return z.array(z.number()).check(z.length(cues + 1));
}

export const speakerModelSchema: z.ZodMiniType<SpeakerModel> = z.object({
  speech: network(SPEECH_INPUTS, 1),
  voice: network(VOICE_INPUTS, VOICE_DIMENSIONS + 1),
  sameVoice: weights(LIKENESS_CUES),
  heardChange: weights(HEARD_CUES),
  fusedChange: weights(FUSED_CUES),
  offsets: z.array(z.number().check(z.gte(0), z.lte(1))).check(z.length(OFFSET_BINS)),
});
