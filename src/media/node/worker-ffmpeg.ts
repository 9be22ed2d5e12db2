import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { extname, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { SpeechshotError } from "../../core/errors.js";
import { source } from "../../generated/ffmpeg-worker.js";
import type { ExitStatus, FfmpegListener } from "../ffmpeg/ffmpeg.js";
import type { NodeFfmpeg } from "./node-ffmpeg.js";
import type { WorkerJob, WorkerMessage } from "./worker-protocol.js";

let compiled: Promise<Pick<WorkerJob, "script" | "module">> | undefined;

/** @ffmpeg/core on a worker thread, where it decodes beside the analysis and can be stopped at any moment. */
export class WorkerFfmpeg implements NodeFfmpeg {
  readonly name = "embedded ffmpeg";
  readonly blocking = false;
  #files: WorkerJob["files"] = [];
  #named = 0;

  /** The extension stays, as ffmpeg goes by it where the content leaves doubt. */
  url(path: string, use: "read" | "write" = "read"): string {
    const name = `/${use}-${this.#named++}${/^\.\w+$/.exec(extname(path)) ?? ""}`;
    this.#files.push({ name, path: resolve(path), use });
    return `file:${name}`;
  }

  async run(args: string[], listener: FfmpegListener, signal: AbortSignal): Promise<ExitStatus> {
    // Opening a file for writing empties it, so only the run that names it may.
    const files = this.#files.filter(({ name, use }) => use === "read" || args.includes(`file:${name}`));
    const unread = new Int32Array(new SharedArrayBuffer(4));
    compiled ??= compileCore();
    const workerData: WorkerJob = { ...(await compiled), args, files, unread };
    const worker = new Worker(source, { eval: true, workerData, execArgv: [] });
    const consumed = () => {
      Atomics.sub(unread, 0, 1);
      Atomics.notify(unread, 0);
    };
    let stop = () => {};
    try {
      return await new Promise<ExitStatus>((end) => {
        stop = () => end("a signal");
        signal.addEventListener("abort", stop);
        if (signal.aborted) stop();
        worker.on("error", (error) => end(String(error)));
        worker.on("exit", () => end("the end of its thread"));
        worker.on("message", ({ lines, output, status }: WorkerMessage) => {
          for (const line of lines) listener.onLog(line);
          listener.output.write(output);
          if (!listener.onOutput()?.then(consumed)) consumed();
          if (status !== undefined) end(status);
        });
      });
    } finally {
      signal.removeEventListener("abort", stop);
      await worker.terminate();
    }
  }
}

async function compileCore(): Promise<Pick<WorkerJob, "script" | "module">> {
  try {
    const { resolve: locate } = createRequire(import.meta.url);
    return {
      script: locate("@ffmpeg/core"),
      module: await WebAssembly.compile(await readFile(locate("@ffmpeg/core/wasm"))),
    };
  } catch (cause) {
    compiled = undefined;
    throw new SpeechshotError("DECODER_MISSING", "there is no decoder: install ffmpeg, or the package @ffmpeg/core", {
      cause,
    });
  }
}
