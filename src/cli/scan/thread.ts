// The entry point of a thread of the pool. It scans one file at a time.
import { type MessagePort, parentPort } from "node:worker_threads";
import type { ErrorCode } from "../../core/errors.js";
import type { Progress } from "../../core/options.js";
import { causeOf } from "../failures.js";
import { type Outcome, runTask, type Task } from "./task.js";

export type Request = Task | "cancel";
export type Reply = { progress: Progress } | { outcome: Outcome } | { error: { code?: ErrorCode; message: string } };

const port = parentPort as MessagePort;
const reply = (message: Reply) => port.postMessage(message);
let cancel: AbortController | undefined;

port.on("message", async (request: Request) => {
  if (request === "cancel") return cancel?.abort();
  cancel = new AbortController();
  try {
    reply({
      outcome: await runTask(request, { signal: cancel.signal, onProgress: (progress) => reply({ progress }) }),
    });
  } catch (error) {
    reply({ error: { code: (error as { code?: ErrorCode }).code, message: causeOf(error) } });
  }
});
