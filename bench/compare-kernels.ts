import { readdirSync } from "node:fs";
import { compileKernels } from "../src/kernels/compile.js";
import { Wasm } from "../src/kernels/wasm.js";
import { duration, printTable, ratio } from "./table.js";
import { type Comparison, medianMilliseconds } from "./timing.js";

/** What each file in bench/kernels exports. */
interface KernelBenchmark {
  comparisons(wasm: Wasm): Comparison[] | Promise<Comparison[]>;
}

const FOLDER = new URL("kernels/", import.meta.url);

export const KERNEL_NAMES = readdirSync(FOLDER).map((file) => file.replace(/\.ts$/, ""));

export async function compareKernels(names: string[], runs: number): Promise<void> {
  const rows: string[][] = [];
  for (const name of names) {
    const { comparisons }: KernelBenchmark = await import(new URL(`${name}.js`, FOLDER).href);
    for (const { title, ours, peerName, peer, target } of await comparisons(new Wasm(await compileKernels()))) {
      const [ourTime, peerTime] = await medianMilliseconds([ours, peer], runs);
      rows.push([title, duration(ourTime), peerName, duration(peerTime), ratio(peerTime / ourTime), `${target}×`]);
    }
  }
  printTable("Kernels, on one thread", ["Kernel", "Ours", "Peer", "Peer's time", "Faster by", "Target"], rows);
}
