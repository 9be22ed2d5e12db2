import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { SpeechshotError } from "../../core/errors.js";
import { about, UsageError } from "../failures.js";

export function isBelow(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/** Throws unless the path, which need not exist yet, lies below the folder both as written and with links followed. */
export function checkBelow(folder: string, path: string): void {
  let existing = resolve(path);
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  if (!isBelow(folder, path) || !isBelow(realpathSync(folder), realpathSync(existing))) {
    throw new SpeechshotError("INVALID_OPTION", `${path} leads outside the worker's folder ${folder}`);
  }
}

export function checkFolder(path: string): void {
  if (!about(path, () => statSync(path)).isDirectory()) throw new UsageError(`${path} is not a folder`);
}
