import { existsSync } from "node:fs";
import { join, parse } from "node:path";
import type { Input } from "./inputs.js";
import { isUnchanged, readStamp, sourceOf, stampedPath } from "./stamps.js";

/** Two names with one key are one file on some file system. */
export function nameKey(name: string): string {
  return name.normalize("NFC").toUpperCase();
}

/** NAME.labels.json is a label file, so no result takes such a name. */
export function isLabelName(name: string): boolean {
  return /\.labels$/i.test(name);
}

/**
 * A name without an extension for each input, in the mirrored tree: NAME, or where two inputs would share that,
 * NAME.ext, then NAME.ext-2 and so on. `holder` tells whose output already has a name.
 */
export function uniqueNames(
  inputs: readonly Input[],
  holder: (name: string, input: Input) => "same" | "other" | "none" = () => "none",
): string[] {
  const taken = new Set<string>();
  const take = (name: string) => !taken.has(nameKey(name)) && taken.add(nameKey(name));
  // An input keeps the name that it had, even when a namesake has appeared or gone since.
  const kept = inputs.map((input) => {
    for (let choice = 0; ; choice++) {
      const name = candidate(input, choice);
      const held = holder(name, input);
      if (held === "same" && take(name)) return name;
      if (held === "none" && choice > 0) return undefined;
    }
  });
  return inputs.map((input, index) => {
    for (let choice = 0; kept[index] === undefined; choice++) {
      const name = candidate(input, choice);
      if (!isLabelName(name) && holder(name, input) !== "other" && take(name)) return name;
    }
    return kept[index];
  });
}

function candidate({ relative }: Input, choice: number): string {
  const { dir, name } = parse(relative);
  return [join(dir, name), relative][choice] ?? `${relative}-${choice}`;
}

/** Where each input's output goes. No two share a path, nor take the output of an input from an earlier run. */
export function outputPaths(inputs: readonly Input[], folder: string, extension: string): string[] {
  const pathOf = (name: string) => join(folder, `${name}.${extension}`);
  return uniqueNames(inputs, (name, input) => {
    const output = pathOf(name);
    const stamp = readStamp(output);
    if (!stamp) return "none";
    const moved = isUnchanged(stamp, input) && !existsSync(stampedPath(stamp, output));
    if (moved || stamp.source === sourceOf(input, output)) return "same";
    return existsSync(output) ? "other" : "none";
  }).map(pathOf);
}
