import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "bullmq";
import type { ErrorCode } from "../../core/errors.js";
import { causeOf, describeFailure, endsTheRun } from "../failures.js";
import { makeFolder } from "../files/write-whole.js";
import type { MachineFlags } from "../flags.js";
import type { Run } from "../run.js";
import { Pool } from "../scan/pool.js";
import { describeEngines } from "../scan/scanner.js";
import { say } from "../terminal.js";
import { checkFolder } from "./confine.js";
import { type QueueFlags, withQueue } from "./connect.js";
import type { JobData } from "./job.js";
import { perform } from "./perform.js";

type WorkerFlags = QueueFlags & MachineFlags & { out: string; untilEmpty?: boolean; stallTimeout: number };

/** No second try would end differently. */
const FINAL: readonly unknown[] = [
  "INPUT_EMPTY",
  "NOT_MEDIA",
  "LIMIT_EXCEEDED",
  "INVALID_OPTION",
  "INVALID_FILE",
  "OUTPUT_EXISTS",
] satisfies ErrorCode[];

/** A file that has taken down this many workers is given up. */
const MOST_STALLS = 3;
const POLL_MS = 250;

export async function workerCommand([folder]: string[], flags: WorkerFlags, run: Run): Promise<void> {
  checkFolder(folder);
  makeFolder(flags.out);
  const station = { folder, out: flags.out, machine: flags, pool: new Pool(flags.jobs), signal: run.signal };
  await withQueue(flags, { reconnect: true }, async ({ bullmq, connection, queue }) => {
    async function processJob(job: Job<JobData>, token?: string): Promise<void> {
      const path = String(job.data?.input);
      try {
        const info = await perform(job.data, station);
        say(`${path}: ${info ? `scanned; ${describeEngines(info)}` : "finished already"}`);
      } catch (error) {
        if (endsTheRun(error)) run.end(error);
        if (run.signal.aborted) {
          // The fault is this worker's and not the file's, so the job goes back without losing a try.
          await worker.pause(true);
          await job.moveToWait(token);
          throw new bullmq.WaitingError();
        }
        const final = FINAL.includes((error as { code?: string }).code);
        const last = final || job.attemptsMade + 1 >= (job.opts.attempts ?? 1);
        say(`${describeFailure({ path, error })}${last ? "" : " (to be tried again)"}`);
        throw new (final ? bullmq.UnrecoverableError : Error)(causeOf(error));
      }
    }

    const stallMs = Math.round(flags.stallTimeout * 1000);
    const worker = new bullmq.Worker<JobData>(flags.queue, processJob, {
      connection,
      concurrency: flags.jobs,
      lockDuration: stallMs,
      stalledInterval: stallMs,
      runRetryDelay: stallMs,
      maxStalledCount: MOST_STALLS,
    });
    // Each attempt to reconnect is an error, so a repeat is not said again.
    let lastError = "";
    worker.on("error", (error) => {
      if (causeOf(error) !== lastError) say(`speechshot: Redis: ${causeOf(error)}`);
      lastError = causeOf(error);
    });
    say(`Taking up to ${flags.jobs} at once from the queue "${flags.queue}".`);
    const isEmpty = async () => (await queue.getJobCountByTypes("waiting", "active", "delayed").catch(() => 1)) === 0;
    while (!run.signal.aborted && !(flags.untilEmpty && (await isEmpty()))) await sleep(POLL_MS);
    await worker.close();
    run.signal.throwIfAborted();
    const failed = await queue.getFailedCount();
    if (failed > 0) throw new Error(`${failed} failed: \`speechshot status\` lists them`);
  });
}
