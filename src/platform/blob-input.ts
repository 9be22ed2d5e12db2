import { SpeechshotError, throwIfAborted } from "../core/errors.js";
import { LIMITS, limitError } from "../core/limits.js";
import type { ScanInput } from "../core/options.js";

/** The whole input, for runtimes without files. It has to be whole, as an MP4's index may come last. */
export async function blobOf(input: ScanInput, signal?: AbortSignal): Promise<Blob> {
  if (input instanceof Blob) return input;
  if (input instanceof ArrayBuffer || ArrayBuffer.isView(input)) return new Blob([input as BufferSource]);
  const stream = streamOf(input);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > LIMITS.streamBytes) throw limitError("streamBytes");
      controller.enqueue(chunk);
    },
  });
  try {
    return await new Response(stream.pipeThrough(counter, { signal })).blob();
  } catch (cause) {
    throwIfAborted(signal);
    if (bytes > LIMITS.streamBytes) throw limitError("streamBytes");
    throw new SpeechshotError("INPUT_UNREADABLE", `the input could not be read: ${(cause as Error).message}`, {
      cause,
    });
  }
}

function streamOf(input: ScanInput): ReadableStream<Uint8Array> {
  if (input instanceof ReadableStream) return input;
  if (input instanceof Response) {
    if (input.ok) return input.body ?? new Blob().stream();
    throw new SpeechshotError("INPUT_UNREADABLE", `the response has status ${input.status}`);
  }
  if (Symbol.asyncIterator in Object(input)) {
    const chunks = (input as AsyncIterable<Uint8Array>)[Symbol.asyncIterator]();
    return new ReadableStream({
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: () => void chunks.return?.(),
    });
  }
  throw new SpeechshotError(
    "INVALID_OPTION",
    "the input must be a File, Blob, Response, stream or bytes: fetch a URL first",
  );
}
