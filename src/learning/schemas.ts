import * as z from "zod/mini";
import type { Classifier } from "./classifier.js";
import type { StoredLayer } from "./network.js";

const MOST_LAYERS = 8;
const MOST_WIDTH = 1024;

export function numbersSchema(count: number, number: z.ZodMiniType<number> = z.number()): z.ZodMiniType<number[]> {
  return z.array(number).check(z.length(count));
}

/** Validates a stored classifier over this many features. */
export function classifierSchema(dimensions: number): z.ZodMiniType<Classifier> {
  const vector = numbersSchema(dimensions);
  const positive = z.number().check(z.positive());
  const linear = z.object({ kernel: z.literal("linear"), weights: vector, bias: z.number() });
  const rbf = z
    .object({
      kernel: z.literal("rbf"),
      gamma: positive,
      vectors: z.array(vector).check(z.minLength(1)),
      coefficients: z.array(z.number()),
      bias: z.number(),
    })
    .check(z.refine((svm) => svm.coefficients.length === svm.vectors.length, "needs one coefficient for each vector"));
  return z.object({
    means: vector,
    deviations: numbersSchema(dimensions, positive),
    svm: z.discriminatedUnion("kernel", [linear, rbf]),
  });
}

/** Validates a stored network with this many inputs and outputs. */
export function networkSchema(inputs: number, outputs: number): z.ZodMiniType<StoredLayer[]> {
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
