/** Prints Markdown, so that figures can be pasted into the docs. */
export function printTable(title: string, header: string[], rows: string[][]): void {
  if (rows.length === 0) return;
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const lines = [header, widths.map((width) => "-".repeat(width)), ...rows].map(
    (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`,
  );
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}

export function duration(milliseconds: number): string {
  return milliseconds < 999.5 ? `${milliseconds.toPrecision(3)} ms` : `${(milliseconds / 1000).toFixed(2)} s`;
}

export function ratio(value: number): string {
  return `${value.toFixed(value < 10 ? 2 : 1)}×`;
}

/** Our time, and its ratio to the peer's. */
export function beside(ours: number, peer: number): string {
  return `${duration(ours)}, ${ratio(ours / peer)}`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(0)} MB`;
}
