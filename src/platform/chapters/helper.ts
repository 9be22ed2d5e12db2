import { Worker } from "node:worker_threads";
import type { Learnt } from "../../media/ffmpeg/ffmpeg-source.js";
import type { Reply, Request } from "./thread.js";
import type { Chapter } from "./watch.js";

/** What a helper makes is soon garbage, and a larger nursery would only add to the process's memory. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 4 };

/** A thread that watches chapters. */
export class Helper {
  readonly #thread: Worker;
  /** Resolves once the thread has stopped its ffmpeg or has failed, as it does where a bundler left its file behind. */
  readonly #ended: Promise<null>;
  #onChapter: (chapter: Chapter | null) => void = () => {};

  constructor(learnt: Learnt) {
    const script = new URL("./chapter-thread.js", import.meta.url);
    this.#thread = new Worker(script, { workerData: learnt, resourceLimits: RESOURCE_LIMITS, execArgv: [] });
    this.#ended = new Promise((resolve) => {
      const end = () => resolve(null);
      this.#thread.on("error", end).on("exit", end);
      this.#thread.on("message", (reply: Reply) => (reply === "stopped" ? end() : this.#onChapter(reply)));
    });
  }

  /** One chapter at a time; null if it cannot be read whole. It takes over `spare`, an earlier chapter's memory. */
  watch(number: number, spare?: ArrayBuffer): Promise<Chapter | null> {
    this.#thread.postMessage({ number, spare } satisfies Request, spare ? [spare] : []);
    return new Promise((resolve) => {
      this.#onChapter = resolve;
      this.#ended.then(() => this.#onChapter(null));
    });
  }

  async stop(): Promise<void> {
    this.#thread.postMessage("stop" satisfies Request);
    await this.#ended;
    await this.#thread.terminate();
  }
}
