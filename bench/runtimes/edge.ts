// The example Worker in workerd: its time, and its memory over uploads that arrive at once.
import { readFileSync } from "node:fs";
import { range } from "../../src/core/numbers.js";
import { startMeteredWorker } from "../../test/support/workerd.js";
import { duration, printTable } from "../table.js";

export async function measureEdgeWorker(file: string, uploads: number): Promise<void> {
  const body = readFileSync(file);
  const worker = await startMeteredWorker();
  try {
    const start = performance.now();
    for (const response of await worker.postTogether(range(uploads).map(() => body))) {
      if (!response.ok) throw new Error(await response.text());
    }
    const each = (performance.now() - start) / uploads;
    const { wasm, javaScript } = worker.peak;
    const sizes = [body.length, wasm, javaScript, wasm + javaScript].map((bytes) => `${(bytes / 1e6).toFixed(0)} MB`);
    printTable(
      `workerd, ${uploads} uploads at once`,
      ["Time each", "Upload", "WASM", "JavaScript", "In all"],
      [[duration(each), ...sizes]],
    );
  } finally {
    await worker.dispose();
  }
}
