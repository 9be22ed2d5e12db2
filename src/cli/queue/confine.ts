import { statSync } from "node:fs";
import { SpeechshotError } from "../../core/errors.js";
import { about, UsageError } from "../failures.js";
import { isBelow, realPath } from "../files/paths.js";

/** Throws unless the path, which need not exist yet, lies below the folder both as written and with links followed. */
export function checkBelow(folder: string, path: string): void {
  if (!isBelow(folder, path) || !isBelow(realPath(folder), realPath(path))) {
    throw new SpeechshotError("INVALID_OPTION", `${path} leads outside the worker's folder ${folder}`);
  }
}

export function checkFolder(path: string): void {
  if (!about(path, () => statSync(path)).isDirectory()) throw new UsageError(`${path} is not a folder`);
}
