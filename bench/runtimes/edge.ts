// The example Worker in workerd: its time, and its memory over uploads that arrive at once.
import { readFileSync } from "node:fs";
import { range } from "../../src/core/numbers.js";
import { startMeteredWorker, startWorker } from "../../test/support/workerd.js";
import { beside, duration, megabytes, printTable } from "../table.js";
import { mediansOf } from "../timing.js";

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
    const sizes = [body.length, wasm, javaScript, wasm + javaScript].map(megabytes);
    printTable(
      `workerd, ${uploads} uploads at once`,
      ["Time each", "Upload", "WASM", "JavaScript", "In all"],
      [[duration(each), ...sizes]],
    );
  } finally {
    await worker.dispose();
  }
}

async function millisecondsOf(post: () => Promise<{ ok: boolean; text(): Promise<string> }>): Promise<number> {
  const start = performance.now();
  const response = await post();
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return performance.now() - start;
}

/** Each file, by its title, in a new worker, beside one that only decodes it with the same ffmpeg. */
export async function compareInEdgeWorker(files: Record<string, string>, runs: number): Promise<void> {
  const rows: string[][] = [];
  for (const [title, file] of Object.entries(files)) {
    const body = readFileSync(file);
    const [worker, peer] = await Promise.all([startMeteredWorker(), startWorker("bench/runtimes/decoding-worker.ts")]);
    try {
      if ((await worker.post(body)).status === 413) {
        rows.push([title, "", "refused", megabytes(worker.peak.wasm + worker.peak.javaScript)]);
        continue;
      }
      const posts = [() => worker.post(body), () => peer.dispatchFetch("http://localhost/", { method: "POST", body })];
      const [ours, decoder] = await mediansOf(
        posts.map((post) => () => millisecondsOf(post)),
        runs,
      );
      rows.push([
        title,
        duration(decoder),
        beside(ours, decoder),
        megabytes(worker.peak.wasm + worker.peak.javaScript),
      ]);
    } finally {
      await Promise.all([worker.dispose(), peer.dispose()]);
    }
  }
  printTable("workerd, wall time", ["Input", "Its ffmpeg alone", "Full scan", "Peak memory"], rows);
}
