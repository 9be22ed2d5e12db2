/** Stable across releases: programs may branch on these. */
export type ErrorCode =
  | "INPUT_NOT_FOUND"
  | "INPUT_UNREADABLE"
  | "INPUT_EMPTY"
  | "NOT_MEDIA"
  | "UNSUPPORTED_CODEC"
  | "LIMIT_EXCEEDED"
  | "DECODER_MISSING"
  | "DECODER_FAILED"
  | "BACKEND_UNAVAILABLE"
  | "INVALID_OPTION"
  | "INVALID_FILE"
  | "UNSUPPORTED_VERSION"
  | "OUTPUT_EXISTS"
  | "OUTPUT_FAILED"
  | "ABORTED";

/** The message is one line that gives the cause. */
export class SpeechshotError extends Error {
  override readonly name = "SpeechshotError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new SpeechshotError("ABORTED", "the scan was cancelled", { cause: signal.reason });
}
