import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** The path with every link followed, as far as it exists yet. */
export function realPath(path: string): string {
  let existing = resolve(path);
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  return join(realpathSync(existing), relative(existing, path));
}

/** One spelling for a file's name, which may itself be a link. */
export function placeOf(path: string): string {
  return join(realPath(dirname(path)), basename(path));
}

/** As written: links are not followed. */
export function isBelow(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}
