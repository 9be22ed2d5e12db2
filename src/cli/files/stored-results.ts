import { createReadStream } from "node:fs";
import { relative } from "node:path";
import { text } from "node:stream/consumers";
import * as z from "zod/mini";
import type { ScanResult } from "../../core/result.js";
import { checkStoredSize, parseStored, type StoredKind } from "../../core/stored-json.js";
import { STORED_RESULT } from "../../export/stored-result.js";
import { errorAbout } from "../failures.js";
import { type Input, RESULTS, STANDARD_INPUT } from "./inputs.js";
import { isBelow } from "./paths.js";
import { readStamp, stampedPath } from "./stamps.js";

export interface Stored {
  /** The media's name where that is known, and else the result's. */
  name: string;
  /** The media's path, where it is known. */
  media?: string;
  result: ScanResult;
}

/** What `scan --format json` prints for several files. */
const STORED_LIST = {
  ...STORED_RESULT,
  schema: z.array(z.object({ file: z.string(), result: STORED_RESULT.schema })),
};

/** The text of a file of this kind, which is refused as soon as it proves too large. */
export function readStoredText(path: string, kind: StoredKind<unknown>): Promise<string> {
  return text(
    (async function* () {
      let size = 0;
      for await (const chunk of path === STANDARD_INPUT ? process.stdin : createReadStream(path)) {
        size += chunk.length;
        checkStoredSize(size, kind);
        yield chunk;
      }
    })(),
  );
}

/** Reads and checks a file that other work depends on, so its failure names it. */
export async function readStored<T>(path: string, kind: StoredKind<T>): Promise<{ text: string; value: T }> {
  try {
    const content = await readStoredText(path, kind);
    return { text: content, value: parseStored(content, kind) };
  } catch (cause) {
    throw errorAbout(path, cause);
  }
}

/** The one result in a file, or all those in a list. */
export async function readResults({ path, relative: name }: Input): Promise<Stored[]> {
  const content = await readStoredText(path, STORED_RESULT);
  if (content.trimStart().startsWith("[")) {
    return parseStored(content, STORED_LIST).map(({ file, result }) => ({ name: file, media: file, result }));
  }
  const media = mediaOf(path);
  return [{ name: media ?? name.replace(/\.json$/i, ""), media, result: parseStored(content, STORED_RESULT) }];
}

/** The file that `scan --out` made this result from: below the working folder as a relative path, else in full. */
export function mediaOf(resultPath: string): string | undefined {
  const stamp = readStamp(resultPath);
  if (!stamp || stamp.source === STANDARD_INPUT || RESULTS.matches(stamp.source)) return undefined;
  const path = stampedPath(stamp, resultPath);
  return isBelow(".", path) ? relative(".", path) : path;
}
