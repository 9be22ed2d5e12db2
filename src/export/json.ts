import type { Scanned } from "./scanned-file.js";

/** One file gives its result; a list gives a list of `{ file, result }`. */
export function toJson(scanned: Scanned): string {
  const value = "result" in scanned ? scanned.result : scanned.map(({ name, result }) => ({ file: name, result }));
  return `${JSON.stringify(value, null, 2)}\n`;
}
