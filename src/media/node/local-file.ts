import { closeSync, createReadStream, openSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { SpeechshotError, throwIfAborted } from "../../core/errors.js";
import type { ScanInput } from "../../core/options.js";
import { type Chunks, spool } from "./spool.js";

/** The input as a file in which ffmpeg can seek. */
export interface LocalFile {
  path: string;
  release(): Promise<void>;
}

export async function localFile(input: ScanInput, signal?: AbortSignal): Promise<LocalFile> {
  throwIfAborted(signal);
  if (typeof input !== "string" && !(input instanceof URL)) return spool(chunksOf(input), signal);
  const path = pathOf(input);
  const stats = explained(() => statSync(path));
  if (stats.isDirectory()) throw new SpeechshotError("INPUT_UNREADABLE", "it is a folder, not a file");
  // A pipe can be read only once, and /dev/stdin would be another file to ffmpeg.
  if (!stats.isFile() || /^\/dev\/(stdin|fd\/)/.test(path)) return spool(createReadStream(path), signal);
  if (stats.size === 0) throw new SpeechshotError("INPUT_EMPTY", "the file is empty");
  return { path, release: async () => {} };
}

function pathOf(input: string | URL): string {
  const isAddress = typeof input === "string" ? /^[a-z]{2,}:\/\//i.test(input) : true;
  if (!isAddress) return String(input);
  try {
    return fileURLToPath(input);
  } catch (cause) {
    throw new SpeechshotError(
      "INPUT_UNREADABLE",
      "only local files are read: download it, or pass scan() the response",
      { cause },
    );
  }
}

/** Opens a regular file for as long as `look` takes. */
export function peekInto<T>(path: string, look: (descriptor: number) => T): T {
  return explained(() => {
    const descriptor = openSync(path, "r");
    try {
      return look(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}

function explained<T>(access: () => T): T {
  try {
    return access();
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR")
      throw new SpeechshotError("INPUT_NOT_FOUND", "no such file", { cause });
    const reason = code === "EACCES" ? "permission denied" : (code ?? message);
    throw new SpeechshotError("INPUT_UNREADABLE", `the file cannot be read: ${reason}`, { cause });
  }
}

function chunksOf(input: Exclude<ScanInput, string | URL>): Chunks {
  if (input instanceof Uint8Array) return [input];
  if (input instanceof ArrayBuffer) return [new Uint8Array(input)];
  if (input instanceof Blob) return input.stream();
  if (Symbol.asyncIterator in Object(input)) return input as AsyncIterable<Uint8Array>;
  if (!(input instanceof Response)) {
    throw new SpeechshotError("INVALID_OPTION", "the input must be a path, a Blob, bytes, a stream or a Response");
  }
  if (!input.ok) throw new SpeechshotError("INPUT_UNREADABLE", `the response has status ${input.status}`);
  return input.body ?? [];
}
