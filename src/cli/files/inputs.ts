import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { MEDIA_EXTENSIONS } from "../../media/ffmpeg/containers.js";
import { type Failure, UsageError } from "../failures.js";

export const STANDARD_INPUT = "-";

export interface Input {
  path: string;
  /** Its place in a mirrored tree. */
  relative: string;
  /** Whether it was found in a folder, and not named. */
  walked: boolean;
  size: number;
  /** In whole milliseconds. */
  modified: number;
}

/** What to pick out of a folder. A file that is named is taken whatever it is called. */
export interface FileKind {
  plural: string;
  matches(name: string): boolean;
}

export const MEDIA: FileKind = {
  plural: "media files",
  matches: (name) => MEDIA_EXTENSIONS.includes(extname(name).slice(1).toLowerCase()),
};

export const RESULTS: FileKind = {
  plural: "results",
  matches: (name) => /(?<!\.labels)\.json$/i.test(name),
};

export function inputAt(path: string, relative: string, walked: boolean, stats: Stats = statSync(path)): Input {
  return { path, relative, walked, size: stats.size, modified: Math.floor(stats.mtimeMs) };
}

/** Each named file, and each file of this kind below a named folder, once. What cannot be read joins `failures`. */
export function findInputs(paths: readonly string[], kind: FileKind, failures: Failure[]): Input[] {
  const found = new Map<string, Input>();
  const add = (input: Input) => found.has(resolve(input.path)) || found.set(resolve(input.path), input);
  const guarded = <T>(path: string, work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      failures.push({ path, error });
    }
  };

  /** Links are followed, except those that lead back to a folder above. Gives how many files it found. */
  function walk(folder: string, relative: string, above: string[]): number {
    const real = realpathSync(folder);
    if (above.includes(real)) return 0;
    let count = 0;
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const wanted = kind.matches(entry.name);
      if (entry.name.startsWith(".") || (entry.isFile() && !wanted)) continue;
      const path = join(folder, entry.name);
      guarded(path, () => {
        const stats = statSync(path, { throwIfNoEntry: wanted });
        if (stats?.isDirectory()) count += walk(path, join(relative, entry.name), [...above, real]);
        if (!stats?.isFile() || !wanted) return;
        add(inputAt(path, join(relative, entry.name), true, stats));
        count++;
      });
    }
    return count;
  }

  const named = paths.map((path) => ({
    path,
    stats: path === STANDARD_INPUT ? undefined : guarded(path, () => statSync(path)),
  }));
  const severalFolders = named.filter(({ stats }) => stats?.isDirectory()).length > 1;
  for (const { path, stats } of named) {
    if (path === STANDARD_INPUT) {
      if (process.stdin.isTTY) throw new UsageError("- reads standard input, but nothing is piped in");
      add({ path, relative: "stdin", walked: false, size: 0, modified: 0 });
    } else if (stats?.isDirectory()) {
      const count = guarded(path, () => walk(path, severalFolders ? basename(resolve(path)) : "", []));
      if (count === 0) failures.push({ path, error: new Error(`there are no ${kind.plural} in this folder`) });
    } else if (stats) {
      add(inputAt(path, basename(path), false, stats));
    }
  }
  return [...found.values()];
}

/** Whether the user asked for one file, so that the shape of the output never depends on what a folder holds. */
export function isOneFile(paths: readonly string[], inputs: readonly Input[]): boolean {
  return paths.length === 1 && !inputs.some(({ walked }) => walked);
}
