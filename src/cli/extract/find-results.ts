import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { about, UsageError } from "../failures.js";
import { findInputs, type Input, RESULTS } from "../files/inputs.js";
import { outputPaths } from "../files/output-names.js";
import { placeOf } from "../files/paths.js";
import { isUnchanged, readStamp } from "../files/stamps.js";
import { mediaOf } from "../files/stored-results.js";

/** The stored result of each input, where `results` has one that was made from the file as it is now. */
export function findResults(inputs: readonly Input[], results: string | undefined): (string | undefined)[] {
  if (results === undefined) return [];
  if (!about(results, () => statSync(results)).isDirectory()) {
    if (inputs.length > 1) throw new UsageError("for several files, --results takes the folder of their results");
    return [results];
  }
  const byMedia = new Map(findInputs([results], RESULTS, []).map(({ path }) => [resolve(mediaOf(path) ?? path), path]));
  const mirrored = outputPaths(inputs, results, "json");
  return inputs.map((input, index) => {
    const path = byMedia.get(placeOf(input.path)) ?? mirrored[index];
    const stamp = readStamp(path);
    return existsSync(path) && (!stamp || isUnchanged(stamp, input)) ? path : undefined;
  });
}
