import { basename } from "node:path";
import type { RunInfo, ScanOptions } from "../../core/options.js";
import type { ScannedFile } from "../../export/scanned-file.js";
import { type Input, STANDARD_INPUT } from "../files/inputs.js";
import type { MachineFlags } from "../flags.js";
import { type Presentation, sayWarnings } from "../presentation.js";
import { withProgress } from "../progress.js";
import type { Run } from "../run.js";
import { counted } from "../terminal.js";
import { machineOptions } from "./settings.js";

export function describeEngines({ backend, decoder }: RunInfo): string {
  return `back end: ${backend}, decoder: ${decoder}`;
}

/** Scans files for one run of a command, under one progress bar, and keeps count for its summary. */
export class Scanner {
  readonly #started = performance.now();
  readonly #engines = new Set<string>();
  #files = 0;
  #seconds = 0;

  constructor(
    readonly run: Run,
    readonly machine: MachineFlags,
    readonly options: ScanOptions,
    readonly presentation: Presentation,
  ) {}

  /** Starts on the inputs in order, calls `each` as one finishes, and gives `consume` a promise for every one. */
  async scan<T, Result>(
    inputs: readonly Input[],
    each: (file: ScannedFile, index: number) => T,
    consume: (pending: Promise<T | undefined>[]) => Promise<Result>,
  ): Promise<Result> {
    const { run, presentation } = this;
    const jobs = Math.max(1, Math.floor(this.machine.jobs / Math.max(1, inputs.length)));
    const options = { ...this.options, ...machineOptions(this.machine), jobs };
    // A lone file saves a thread's start-up.
    const pool = inputs.length > 1 ? new (await import("./pool.js")).Pool(this.machine.jobs) : undefined;
    const title = inputs.length === 1 ? basename(inputs[0].relative) : "scanning";
    const sizes = inputs.map(({ size }) => size);
    return withProgress(title, sizes, (bar) => {
      const pending = inputs.map(async ({ path }, index) => {
        const done = await run.attempt(path, async () => {
          const here = !pool || path === STANDARD_INPUT;
          const runner = here ? { run: (await import("./task.js")).runTask } : pool;
          const { file, info } = await runner.run(
            { path, options, presentation },
            { signal: run.signal, onProgress: ({ fraction }) => bar.update(index, Math.min(fraction ?? 0, 0.999)) },
          );
          run.signal.throwIfAborted();
          sayWarnings(file);
          const value = each(file, index);
          this.#files++;
          this.#seconds += Math.min(file.result.media.duration, options.end ?? Infinity) - (options.start ?? 0);
          if (info) this.#engines.add(describeEngines(info));
          return value;
        });
        bar.update(index, 1);
        return done;
      });
      // When the run ends early they all reject alike, and `consume` hears only the first.
      Promise.allSettled(pending);
      return consume(pending);
    });
  }

  /** Undefined where nothing was scanned. */
  summary(): string | undefined {
    if (this.#files === 0) return undefined;
    const taken = (performance.now() - this.#started) / 1000;
    const media = this.#seconds < 600 ? `${this.#seconds.toFixed(1)} s` : `${Math.round(this.#seconds / 60)} min`;
    return `Scanned ${counted(this.#files, "file")} (${media}) in ${taken.toFixed(1)} s; ${[...this.#engines].join("; ")}.`;
  }
}
