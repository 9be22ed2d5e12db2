// write-file-atomic is not used: it takes a short write on a full disk for a whole one, and writes through links.
import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { outputError } from "../failures.js";

/** A hidden name beside the path, from which a rename is atomic. */
export function temporaryBeside(path: string): string {
  return join(dirname(path), `.${randomUUID()}.part`);
}

export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw outputError(path, (error as NodeJS.ErrnoException).code === "EEXIST" ? "it is not a folder" : error);
  }
}

/** The path gets all of the content or stays as it was. It is synchronous, so that no signal handler comes between. */
export function writeWhole(path: string, content: string | Uint8Array, temporary = temporaryBeside(path)): void {
  makeFolder(dirname(path));
  try {
    writeFileSync(temporary, content, { flag: "wx", flush: true });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw outputError(path, error);
  }
}
