import { Worker } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";
import { SpeechshotError, throwIfAborted } from "../../core/errors.js";
import type { Control, Outcome, Task } from "./task.js";
import type { Reply, Request } from "./thread.js";

/** Runs tasks on threads, which are started as they are needed and kept, with their compiled code, for the next. */
export class Pool {
  readonly #limit: LimitFunction;
  readonly #idle: Worker[] = [];

  constructor(size: number) {
    this.#limit = pLimit(size);
  }

  run(task: Task, control: Control): Promise<Outcome> {
    return this.#limit(async () => {
      throwIfAborted(control.signal);
      const thread = this.#idle.pop() ?? new Worker(new URL("./scan-thread.js", import.meta.url));
      // Only a thread at work keeps the process alive. One that has crashed is not kept.
      thread.ref();
      const reply = await lastReply(thread, task, control);
      thread.unref();
      this.#idle.push(thread);
      if ("outcome" in reply) return reply.outcome;
      const { code, message } = reply.error;
      throw code ? new SpeechshotError(code, message) : new Error(message);
    });
  }
}

type LastReply = Exclude<Reply, { progress: unknown }>;

function lastReply(thread: Worker, task: Task, { signal, onProgress }: Control): Promise<LastReply> {
  const send = (request: Request) => thread.postMessage(request);
  const cancel = () => send("cancel");
  return new Promise<LastReply>((resolve, reject) => {
    thread.on("message", (reply: Reply) => ("progress" in reply ? onProgress(reply.progress) : resolve(reply)));
    thread.on("error", reject);
    signal.addEventListener("abort", cancel);
    send(task);
  }).finally(() => {
    signal.removeEventListener("abort", cancel);
    thread.removeAllListeners("message").removeAllListeners("error");
  });
}
