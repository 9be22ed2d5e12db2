import { relative, sep } from "node:path";
import { findInputs, MEDIA } from "../files/inputs.js";
import { digest } from "../files/stamps.js";
import { writeWhole } from "../files/write-whole.js";
import type { AnalysisFlags, OutputFlags } from "../flags.js";
import { presentationOf } from "../presentation.js";
import type { Run } from "../run.js";
import { planOutputs } from "../scan/plan.js";
import { analysisOptions } from "../scan/settings.js";
import { counted, say } from "../terminal.js";
import { checkFolder } from "./confine.js";
import { type QueueFlags, withQueue } from "./connect.js";
import { type JobData, sharedModelPath } from "./job.js";

const RETRIES = { attempts: 3, backoff: { type: "exponential", delay: 2000 } };
const JOBS_A_CALL = 500;

type EnqueueFlags = QueueFlags & AnalysisFlags & OutputFlags & { out: string };

export async function enqueueCommand([folder]: string[], flags: EnqueueFlags, run: Run): Promise<void> {
  checkFolder(folder);
  const options = await analysisOptions(flags);
  const presentation = { ...presentationOf(flags), format: flags.format ?? "json" };
  await withQueue(flags, { reconnect: false }, async ({ queue }) => {
    const inputs = findInputs([folder], MEDIA, run.failures);
    const { due, finished } = await planOutputs(inputs, flags, options, presentation, run);
    if (options.model) writeWhole(sharedModelPath(flags.out, digest(options.model)), options.model);
    const shared = { force: flags.force, options: { ...options, model: options.model && digest(options.model) } };
    const jobs = due.map(({ input, path }) => {
      const names = { input: portable(input.relative), output: portable(relative(flags.out, path)) };
      const data: JobData = { version: 1, ...names, ...shared, presentation };
      // An output has one job at most, however often it is asked for.
      return { name: "scan", data, opts: { ...RETRIES, jobId: `scan-${digest(names.output)}` } };
    });
    let running = 0;
    for (let first = 0; first < jobs.length; first += JOBS_A_CALL) {
      run.signal.throwIfAborted();
      const batch = jobs.slice(first, first + JOBS_A_CALL);
      // An earlier job with that id gives way, unless a worker holds it.
      const removed = await Promise.all(batch.map(({ opts }) => queue.remove(opts.jobId)));
      running += removed.filter((code) => code === 0).length;
      await queue.addBulk(batch);
    }
    const notes = [
      `Queued ${counted(jobs.length - running, "file")}.`,
      finished > 0 && `Skipped ${counted(finished, "finished file")}.`,
      running > 0 && `Left ${counted(running, "file")} that workers are scanning.`,
    ];
    say(notes.filter(Boolean).join(" "));
  });
}

function portable(path: string): string {
  return path.split(sep).join("/");
}
