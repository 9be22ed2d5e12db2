// A Cloudflare Worker: POST a video, and get the scan's JSON.
import create from "@ffmpeg/core";
import { type ErrorCode, SpeechshotError, scan } from "speechshot";
// Wrangler knows a WASM module only by a path that ends in .wasm.
import module from "../../node_modules/@ffmpeg/core/dist/esm/ffmpeg-core.wasm";
import { inTurn } from "./turns.js";
import { checkDeclaredSize, readUpload } from "./upload.js";

/** A larger picture would take the isolate past its 128 MB, and other requests down with it. */
const MAX_PIXELS = 2048 * 1088;

const STATUS: Partial<Record<ErrorCode, number>> = {
  INPUT_UNREADABLE: 400,
  LIMIT_EXCEEDED: 413,
  INPUT_EMPTY: 415,
  NOT_MEDIA: 415,
  UNSUPPORTED_CODEC: 415,
  DECODER_FAILED: 422,
};

function refusal(status: number, code: string, message: string, headers?: HeadersInit): Response {
  return Response.json({ error: { code, message } }, { status, headers });
}

async function answer(request: Request): Promise<Response> {
  if (request.method !== "POST") return refusal(405, "METHOD_NOT_ALLOWED", "POST a video", { Allow: "POST" });
  try {
    checkDeclaredSize(request);
    const options = { ffmpeg: { create, module }, maxPixels: MAX_PIXELS };
    const result = await inTurn(async () => scan(await readUpload(request), options));
    return result ? Response.json(result) : refusal(503, "BUSY", "other scans are running", { "Retry-After": "30" });
  } catch (error) {
    if (error instanceof SpeechshotError) return refusal(STATUS[error.code] ?? 500, error.code, error.message);
    throw error;
  }
}

export default {
  fetch(request: Request, _env: unknown, context: { waitUntil(work: Promise<unknown>): void }): Promise<Response> {
    const response = answer(request);
    // A request that was dropped with its client would never give up its turn.
    context.waitUntil(response);
    return response;
  },
};
