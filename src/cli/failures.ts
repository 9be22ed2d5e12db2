import { getSystemErrorMap } from "node:util";
import { SpeechshotError } from "../core/errors.js";

/** Wrong usage that only shows once the arguments are seen together. Its exit status is 2. */
export class UsageError extends Error {}

export interface Failure {
  path: string;
  error: unknown;
}

/** The cause alone: a system error's own message repeats its code, the call and the path. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || (message ?? String(error));
}

export function describeFailure({ path, error }: Failure): string {
  return `speechshot: ${path}: ${causeOf(error)}`;
}

/** Runs work on a file that the whole command depends on, so that its failure names that file. */
export function about<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw errorAbout(path, cause);
  }
}

export function errorAbout(path: string, cause: unknown): SpeechshotError {
  const code = cause instanceof SpeechshotError ? cause.code : "INPUT_UNREADABLE";
  return new SpeechshotError(code, `${path}: ${causeOf(cause)}`, { cause });
}

export function outputError(path: string, cause: unknown): SpeechshotError {
  return new SpeechshotError("OUTPUT_FAILED", `cannot write ${path}: ${causeOf(cause)}`, { cause });
}

/** Whether every further file would fail in the same way. */
export function endsTheRun(error: unknown): boolean {
  const { code, cause } = error as { code?: string; cause?: { code?: string } };
  if (code === "OUTPUT_FAILED") return ["ENOSPC", "EDQUOT", "EROFS"].includes(cause?.code ?? "");
  return code === "ABORTED" || code === "BACKEND_UNAVAILABLE" || code === "DECODER_MISSING";
}
