// dist/worker.js. It holds the whole scan and imports nothing, so a bundler that meets it as a dynamic import gives it
// a file of its own, which can then be started as a worker. That also holds for bundlers, such as esbuild and the one
// in Vite's dev server, that do not follow `new Worker(new URL(...))`.
import type { ScanOptions } from "../../core/options.js";
import type { ScanResult } from "../../core/result.js";
import type { Host } from "../platform.js";
import { type FromWorker, type ToWorker, WORKER_NAME } from "./messages.js";

/** Where this code ended up. Undefined in a bundle that is not a module. */
export const url: string | undefined = import.meta.url;

export async function scanHere(
  blob: Blob,
  options: ScanOptions,
  faceWeights: Host["faceWeights"],
): Promise<ScanResult> {
  // The build inlines these but keeps them lazy, so a page that imports this file only for its URL runs none of them.
  const { openWithWebCodecs } = await import("../../media/webcodecs/source.js");
  const { scanOn } = await import("../../scan.js");
  const { browserHost } = await import("./host.js");
  return scanOn({ ...browserHost(faceWeights), open: () => openWithWebCodecs(blob, options) }, blob, options);
}

function serve(): void {
  const post = (message: FromWorker) => postMessage(message);
  let receiveWeights: (weights: string) => void;
  const faceWeights = () =>
    new Promise<string>((resolve) => {
      receiveWeights = resolve;
      post({ type: "needFaceWeights" });
    });
  addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
    if (data.type === "faceWeights") return receiveWeights(data.weights);
    const callbacks = data.callbacks.map((callback) => [
      callback,
      (argument: unknown) => post({ type: "call", callback, argument }),
    ]);
    scanHere(data.blob, { ...data.options, ...Object.fromEntries(callbacks) }, faceWeights).then(
      (result) => post({ type: "result", result }),
      ({ name, code, message, stack }) => post({ type: "error", error: { name, code, message, stack } }),
    );
  });
  post({ type: "ready" });
}

if ("DedicatedWorkerGlobalScope" in globalThis && self.name === WORKER_NAME) serve();
