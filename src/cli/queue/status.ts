import { lines, oneLine } from "../../export/text.js";
import { print } from "../terminal.js";
import { type QueueFlags, withQueue } from "./connect.js";

export async function statusCommand(_: string[], flags: QueueFlags & { json?: boolean }): Promise<void> {
  await withQueue(flags, { reconnect: false }, async ({ queue }) => {
    const jobs = await queue.getJobCounts("waiting", "active", "delayed", "completed", "failed");
    const counts = {
      workers: await queue.getWorkersCount(),
      waiting: jobs.waiting,
      scanning: jobs.active,
      retrying: jobs.delayed,
      finished: jobs.completed,
      failed: jobs.failed,
    };
    const failures = (await queue.getFailed()).map((job) => ({ file: job.data?.input, cause: job.failedReason }));
    if (flags.json) return print(`${JSON.stringify({ ...counts, failures }, null, 2)}\n`);
    await print(
      lines([
        ...Object.entries(counts).map(([state, count]) => `${state.padEnd(10)}${count}`),
        ...failures.map(({ file, cause }) => oneLine(`  ${file}: ${cause}`)),
      ]),
    );
  });
}
