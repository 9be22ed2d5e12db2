import { checkOptions } from "../../analysis/check-options.js";
import { type ErrorCode, SpeechshotError, throwIfAborted } from "../../core/errors.js";
import type { ScanInput, ScanOptions } from "../../core/options.js";
import type { ScanResult } from "../../core/result.js";
import { bundledFaceWeights } from "../../faces/bundled-weights.js";
import { blobOf } from "../blob-input.js";
import { CALLBACKS, type FromWorker, type ToWorker, WORKER_NAME } from "./messages.js";

/** Scans in a worker of its own where one can be had, and otherwise on this thread, a frame at a time. */
export async function scan(input: ScanInput, options: ScanOptions = {}): Promise<ScanResult> {
  checkOptions(options);
  throwIfAborted(options.signal);
  const blob = await blobOf(input, options.signal);
  // A GPUDevice cannot leave its thread.
  const url = options.device ? undefined : (options.workerUrl ?? (await ownWorkerUrl()));
  const result = url && (await scanInWorker(url, blob, options));
  if (result) return result;
  if (url && options.workerUrl) throw new SpeechshotError("INVALID_OPTION", `no worker starts from workerUrl ${url}`);
  const { scanHere } = await import("./worker.js");
  return scanHere(blob, options, bundledFaceWeights).catch((error) => {
    throw ownError(error);
  });
}

/** Undefined where the worker's code shares a file with the page's, which must not run twice, or is on another origin. */
async function ownWorkerUrl(): Promise<string | undefined> {
  const { url } = await import("./worker.js");
  return url !== import.meta.url && url?.startsWith(`${location.origin}/`) ? url : undefined;
}

/** Resolves to nothing if the worker does not start, as under a policy that forbids workers. */
function scanInWorker(url: string | URL, blob: Blob, options: ScanOptions): Promise<ScanResult | undefined> {
  const { signal, workerUrl: _, ...settings } = options;
  const callbacks = CALLBACKS.filter((name) => settings[name]);
  for (const name of callbacks) delete settings[name];
  throwIfAborted(signal);
  const worker = new Worker(url, { type: "module", name: WORKER_NAME });
  const listening = new AbortController();
  const send = (message: ToWorker) => worker.postMessage(message);
  let started = false;
  return new Promise<ScanResult | undefined>((resolve, reject) => {
    const receive = async (message: FromWorker) => {
      if (message.type === "ready") send({ type: "scan", blob, options: settings, callbacks });
      else if (message.type === "call") options[message.callback]?.(message.argument as never);
      else if (message.type === "needFaceWeights") send({ type: "faceWeights", weights: await bundledFaceWeights() });
      else if (message.type === "result") resolve(message.result);
      else throw ownError(Object.assign(new Error(), message.error));
    };
    worker.onmessage = ({ data }) => {
      started = true;
      receive(data).catch(reject);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (started) reject(new SpeechshotError("DECODER_FAILED", `the scan's worker failed: ${event.message}`));
      else resolve(undefined);
    };
    signal?.addEventListener("abort", () => resolve(undefined), { signal: listening.signal });
  }).finally(() => {
    listening.abort();
    worker.terminate();
    throwIfAborted(signal);
  });
}

/** The worker's file has its own copy of the error class, which `instanceof` would not know. */
function ownError(error: Error & { code?: ErrorCode }): Error {
  return error?.name === "SpeechshotError" && error.code
    ? new SpeechshotError(error.code, error.message, { cause: error.cause })
    : error;
}
