import { listOf, type Scanned, stemOf } from "./scanned-file.js";
import { lines, milliseconds, oneLine } from "./text.js";

/** One SPEAKER line for each turn. A recording's id is its file's name without the extension, made unique. */
export function toRttm(scanned: Scanned): string {
  const ids = new Set<string>();
  return lines(
    listOf(scanned).flatMap(({ name, result }) => {
      const stem = field(stemOf(name));
      let id = stem;
      for (let copy = 2; ids.has(id); copy++) id = `${stem}-${copy}`;
      ids.add(id);
      return result.turns.map(({ start, end, speaker }) => {
        const times = [milliseconds(start), milliseconds(end) - milliseconds(start)];
        return `SPEAKER ${id} 1 ${times.map((time) => (time / 1000).toFixed(3)).join(" ")} <NA> <NA> ${field(speaker)} <NA> <NA>`;
      });
    }),
  );
}

/** White space ends a field, and semicolons start a comment. */
function field(text: string): string {
  return oneLine(text.replace(/[\s;]/g, "_")) || "_";
}
