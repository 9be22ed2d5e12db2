import { z } from "zod";
import type { Classifier } from "./classifier.js";

/** Validates a stored classifier over this many features. */
export function classifierSchema(dimensions: number): z.ZodType<Classifier> {
  const vector = z.array(z.number()).length(dimensions);
  const linear = z.object({ kernel: z.literal("linear"), weights: vector, bias: z.number() });
  const rbf = z
    .object({
      kernel: z.literal("rbf"),
      gamma: z.number().positive(),
      vectors: z.array(vector).min(1),
      coefficients: z.array(z.number()),
      bias: z.number(),
    })
    .refine((svm) => svm.coefficients.length === svm.vectors.length, "needs one coefficient for each vector");
  return z.object({
    means: vector,
    deviations: z.array(z.number().positive()).length(dimensions),
    svm: z.discriminatedUnion("kernel", [linear, rbf]),
  });
}
