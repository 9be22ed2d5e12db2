import { Worker } from "node:worker_threads";
import type { Learnt } from "../../media/ffmpeg/ffmpeg-source.js";
import type { Reply, Request } from "./thread.js";

/** What a helper makes is soon garbage, and a larger nursery would only add to the process's memory. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 4 };

/** A thread that watches chapters. */
export class Helper {
  readonly #thread: Worker;
  readonly #ended: Promise<void>;
  #onReply: (reply: Reply) => void = () => {};
  #alive = true;

  constructor(learnt: Learnt) {
    const script = new URL("./chapter-thread.js", import.meta.url);
    this.#thread = new Worker(script, { workerData: learnt, resourceLimits: RESOURCE_LIMITS, execArgv: [] });
    // An error ends the thread, as where a bundler has left its file behind.
    this.#thread.on("message", (reply: Reply) => this.#onReply(reply)).on("error", () => {});
    this.#ended = new Promise((resolve) =>
      this.#thread.on("exit", () => {
        this.#alive = false;
        this.#onReply(null);
        resolve();
      }),
    );
  }

  /** One chapter at a time. `spare` is an earlier chapter's memory, which it takes over. */
  watch(number: number, spare?: ArrayBuffer): Promise<Reply> {
    return new Promise((resolve) => {
      this.#onReply = resolve;
      if (this.#alive) this.#send({ number, spare }, spare ? [spare] : []);
      else resolve(null);
    });
  }

  /** Resolves once the thread and its ffmpeg have gone. */
  stop(): Promise<void> {
    if (this.#alive) this.#send("stop", []);
    return this.#ended;
  }

  #send(request: Request, transfer: ArrayBuffer[]): void {
    this.#thread.postMessage(request, transfer);
  }
}
