// A result is the same wherever it was made, so what it was made from is kept beside it, in a stamp.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { type Input, STANDARD_INPUT } from "./inputs.js";
import { placeOf, realPath } from "./paths.js";

export const STAMP_FOLDER = ".speechshot";

export interface Stamp {
  /** The input, relative to the output's folder, so that the two can move together. */
  source: string;
  size: number;
  modified: number;
  /** Digests of the options, of the output, and of the output that it replaced. */
  settings: string;
  content: string;
  replaced?: string;
}

export function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

export function stampPath(output: string): string {
  // No longer than the output's name, and without its extension, so that a search for results passes it by.
  return join(dirname(output), STAMP_FOLDER, basename(output).replace(/\.(?=\w+$)/, "_"));
}

export function sourceOf({ path }: Input, output: string): string {
  return path === STANDARD_INPUT ? path : relative(realPath(dirname(output)), placeOf(path));
}

/** Undefined where there is none, or it is damaged: the output then counts as unfinished. */
export function readStamp(output: string): Stamp | undefined {
  try {
    const stamp = JSON.parse(readFileSync(stampPath(output), "utf8"));
    return typeof stamp.source === "string" ? stamp : undefined;
  } catch {
    return undefined;
  }
}

export function stampedPath({ source }: Stamp, output: string): string {
  return resolve(realPath(dirname(output)), source);
}

export function isUnchanged(stamp: Stamp, input: Input): boolean {
  return stamp.size === input.size && stamp.modified === input.modified;
}
