import { SpeechshotError } from "speechshot";

const MOST_MEGABYTES = 32;
const MOST_BYTES = MOST_MEGABYTES * 1e6;
const CHUNK_BYTES = 64 * 1024;
/** A client that stalls must not keep the others waiting. */
const UPLOAD_MILLISECONDS = 60_000;

/** Every upload goes here in its turn, so that none lingers until it is collected. */
let store: Uint8Array | undefined;

function checkSize(bytes: number): void {
  if (bytes > MOST_BYTES) throw new SpeechshotError("LIMIT_EXCEEDED", `the upload is over ${MOST_MEGABYTES} MB`);
}

export function checkDeclaredSize(request: Request): void {
  checkSize(Number(request.headers.get("Content-Length")));
}

/** The whole body, as an MP4's index may come last. It is valid until the next call. */
export async function readUpload({ body }: Request): Promise<Uint8Array> {
  store ??= new Uint8Array(MOST_BYTES);
  let length = 0;
  try {
    for await (const chunk of body ? chunksOf(body) : []) {
      checkSize(length + chunk.length);
      store.set(chunk, length);
      length += chunk.length;
    }
  } catch (cause) {
    if (cause instanceof SpeechshotError) throw cause;
    throw new SpeechshotError("INPUT_UNREADABLE", "the upload stalled or broke off", { cause });
  }
  return store.subarray(0, length);
}

/** Reads through one buffer, as a new one for each chunk would leave the whole upload behind as garbage. */
async function* chunksOf(body: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = body.getReader({ mode: "byob" });
  const timeout = AbortSignal.timeout(UPLOAD_MILLISECONDS);
  timeout.addEventListener("abort", () => reader.cancel().catch(() => {}));
  for (let buffer = new ArrayBuffer(CHUNK_BYTES); ; ) {
    const { done, value } = await reader.read(new Uint8Array(buffer));
    timeout.throwIfAborted();
    if (done) return;
    yield value;
    buffer = value.buffer;
  }
}
