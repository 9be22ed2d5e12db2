// A worker thread that runs @ffmpeg/core once. The build turns it into a string, which survives any bundler.
import { fstatSync, openSync, readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { parentPort, workerData } from "node:worker_threads";
import { ByteQueue } from "../ffmpeg/byte-queue.js";
import { Core, type VirtualFile } from "../ffmpeg/core.js";
import type { WorkerJob, WorkerMessage } from "./worker-protocol.js";

const MOST_UNREAD_MESSAGES = 8;
const MESSAGE_BYTES = 256 * 1024;
/** Small output and the log are not held back for longer than this. */
const MESSAGE_MILLISECONDS = 50;

const { script, module: core, args, files, unread } = workerData as WorkerJob;
const queue = new ByteQueue();
const lines: string[] = [];
let lastPost = 0;

/** Node closes a worker's descriptors when it ends. */
function openFile(path: string, use: "read" | "write"): VirtualFile {
  const descriptor = openSync(path, use === "read" ? "r" : "w+");
  return {
    size: fstatSync(descriptor).size,
    read: (target, position) => readSync(descriptor, target, 0, target.length, position),
    write(bytes, position) {
      for (let done = 0; done < bytes.length; )
        done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
    },
  };
}

function post(status?: number): void {
  for (let count = Atomics.add(unread, 0, 1) + 1; count > MOST_UNREAD_MESSAGES; count = Atomics.load(unread, 0)) {
    Atomics.wait(unread, 0, count);
  }
  const output = queue.take(queue.length).slice();
  parentPort?.postMessage({ lines: lines.splice(0), output, status } satisfies WorkerMessage, [output.buffer]);
  lastPost = Date.now();
}

function postIfDue(): void {
  if (queue.length >= MESSAGE_BYTES || Date.now() - lastPost > MESSAGE_MILLISECONDS) post();
}

Core.load(createRequire(script)(script), core).then((ffmpeg) => {
  for (const { name, path, use } of files) ffmpeg.addFile(name, openFile(path, use));
  const output = (bytes: Uint8Array) => {
    queue.write(bytes);
    postIfDue();
  };
  const log = (line: string) => {
    lines.push(line);
    postIfDue();
  };
  post(ffmpeg.exec(args, output, log));
});
