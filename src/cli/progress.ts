import { oneLine } from "../export/text.js";
import { isInteractive } from "./terminal.js";

const TICK_MS = 100;
const BAR_WIDTH = 24;
/** An estimate from less of the work than this is mostly start-up. */
const LEAST_FOR_ESTIMATE = 0.02;

export interface ProgressBar {
  /** Says how much of one item is done, from 0 to 1. */
  update(item: number, fraction: number): void;
}

/** Shows one bar over items of these sizes while the work runs, if standard error is a terminal. */
export async function withProgress<T>(
  title: string,
  sizes: readonly number[],
  work: (bar: ProgressBar) => Promise<T>,
): Promise<T> {
  if (!isInteractive(process.stderr) || sizes.length === 0) return work({ update() {} });
  const { default: progress } = await import("cli-progress");
  const weights = sizes.map((size) => Math.max(size, 1));
  const total = weights.reduce((a, b) => a + b);
  const fractions = weights.map(() => 0);
  const started = performance.now();
  let done = 0;
  let finished = 0;
  // A SingleBar would end by moving the cursor back to where it began, above whatever was printed meanwhile.
  const display = new progress.MultiBar({
    format: (options, state) => {
      const share = done / total;
      const left = ((performance.now() - started) / 1000) * (1 / share - 1);
      return [
        `${progress.Format.BarFormat(state.progress, options)} ${String(Math.floor(share * 100)).padStart(3)}%`,
        sizes.length > 1 && `${finished}/${sizes.length}`,
        share >= LEAST_FOR_ESTIMATE && `${progress.Format.TimeFormat(Math.ceil(left), options, 1)} left`,
        oneLine(title),
      ]
        .filter(Boolean)
        .join("  ");
    },
    barsize: BAR_WIDTH,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    fps: 1000 / TICK_MS,
    forceRedraw: true,
    clearOnComplete: true,
    linewrap: true,
    gracefulExit: false,
  });
  const bar = display.create(total, 0);
  display.update();
  try {
    return await work({
      update(item, fraction) {
        if (fraction <= fractions[item]) return;
        done += (fraction - fractions[item]) * weights[item];
        fractions[item] = fraction;
        if (fraction === 1) finished++;
        bar.update(done);
      },
    });
  } finally {
    display.stop();
  }
}
