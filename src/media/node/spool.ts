import { closeSync, createWriteStream, existsSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable, Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import { SpeechshotError, throwIfAborted } from "../../core/errors.js";
import { LIMITS, limitError } from "../../core/limits.js";
import type { LocalFile } from "./local-file.js";

export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

const temporaryFolders = new Set<string>();

/** Copies the input to a private temporary file, as an MP4's index may come last. */
export async function spool(chunks: Chunks, signal?: AbortSignal): Promise<LocalFile> {
  let file: LocalFile | undefined;
  let bytes = 0;
  const counter = new Transform({
    transform(chunk: Uint8Array, _encoding, next) {
      bytes += chunk.length;
      next(bytes > LIMITS.streamBytes ? limitError("streamBytes") : null, chunk);
    },
  });
  try {
    file = temporaryFile();
    await pipeline(readableOf(chunks), counter, createWriteStream(file.path), { signal });
    if (bytes === 0) throw new SpeechshotError("INPUT_EMPTY", "the input is empty");
    return file;
  } catch (cause) {
    await file?.release();
    throwIfAborted(signal);
    if (cause instanceof SpeechshotError) throw cause;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new SpeechshotError("INPUT_UNREADABLE", `the input could not be copied to a temporary file: ${reason}`, {
      cause,
    });
  }
}

/** Only in these forms does cancelling reach a source that has stalled. */
function readableOf(chunks: Chunks): Readable {
  if (chunks instanceof Readable) return chunks;
  if (chunks instanceof ReadableStream) return Readable.fromWeb(chunks as Parameters<typeof Readable.fromWeb>[0]);
  return Readable.from(chunks, { objectMode: false });
}

function temporaryFile(): LocalFile {
  const folder = mkdtempSync(join(tmpdir(), "speechshot-"));
  const path = join(folder, "input");
  if (temporaryFolders.add(folder).size === 1) process.once("exit", removeAll);
  if (process.platform !== "linux" || "Deno" in globalThis || !existsSync(`/proc/${process.pid}/fd/0`)) {
    return { path, release: async () => remove(folder) };
  }
  // Linux keeps a file that has lost its name for as long as it is open, so not even a kill leaves it behind.
  const descriptors = [openSync(path, "wx")];
  remove(folder);
  return {
    path: `/proc/${process.pid}/fd/${descriptors[0]}`,
    release: async () => descriptors.splice(0).forEach(closeSync),
  };
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  if (temporaryFolders.delete(folder) && temporaryFolders.size === 0) process.off("exit", removeAll);
}

function removeAll(): void {
  temporaryFolders.forEach(remove);
}
