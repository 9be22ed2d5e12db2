import { type $ZodType, safeParse } from "zod/v4/core";
import english from "zod/v4/locales/en.js";
import { SpeechshotError } from "./errors.js";

export interface StoredKind<T> {
  /** What people call such a file, as in "not a valid label file". */
  what: string;
  schema: $ZodType<T>;
  /** The most characters that it may have. */
  maxLength: number;
  /** The newest `version` that this release reads, for files that have one. */
  version?: number;
}

export function checkStoredSize(size: number, { what, maxLength }: StoredKind<unknown>): void {
  if (size > maxLength) {
    throw new SpeechshotError("LIMIT_EXCEEDED", `a ${what} may be at most ${Math.floor(maxLength / 1e6)} MB`);
  }
}

/** Reads a stored file's text, or says in one line which entry is wrong. */
export function parseStored<T>(text: string, kind: StoredKind<T>): T {
  checkStoredSize(text.length, kind);
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (cause) {
    const reason = (cause as Error).message.replace(/[\s\p{Cc}]+/gu, " ");
    throw new SpeechshotError("INVALID_FILE", `not a valid ${kind.what}: it is not JSON (${reason})`, { cause });
  }
  return checkStored(value, kind);
}

/** As `parseStored`, for text that is already parsed. */
export function checkStored<T>(value: unknown, { what, schema, version }: StoredKind<T>): T {
  const found = (value as { version?: unknown } | null)?.version;
  if (version !== undefined && typeof found === "number" && found > version) {
    throw new SpeechshotError(
      "UNSUPPORTED_VERSION",
      `this ${what} has version ${found}, and this release reads up to version ${version}: upgrade speechshot`,
    );
  }
  const parsed = safeParse(schema, value, { error: english().localeError });
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const entry = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const where = entry ? `${entry.replace(/^\./, "")}: ` : "";
  throw new SpeechshotError("INVALID_FILE", `not a valid ${what}: ${where}${message.replace("Invalid input: ", "")}`);
}
