import { SpeechshotError } from "speechshot";

const MOST_MEGABYTES = 32;
const MOST_BYTES = MOST_MEGABYTES * 1e6;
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
  const bytes = store;
  let length = 0;
  const write = (chunk: Uint8Array) => {
    checkSize(length + chunk.length);
    bytes.set(chunk, length);
    length += chunk.length;
  };
  try {
    await body?.pipeTo(new WritableStream({ write }), { signal: AbortSignal.timeout(UPLOAD_MILLISECONDS) });
  } catch (cause) {
    if (cause instanceof SpeechshotError) throw cause;
    throw new SpeechshotError("INPUT_UNREADABLE", "the upload stalled or broke off", { cause });
  }
  return bytes.subarray(0, length);
}
