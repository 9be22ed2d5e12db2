import { readFileSync, statSync } from "node:fs";
import { SpeechshotError } from "../../core/errors.js";
import { outputError } from "../failures.js";
import type { Input } from "./inputs.js";
import { digest, isUnchanged, readStamp, type Stamp, sourceOf, stampPath } from "./stamps.js";
import { temporaryBeside, writeWhole } from "./write-whole.js";

const RESULT_OPENING = /^\s*\{\s*"version":\s*1,\s*"media":/;

/** The file that one input's result is written to. It replaces only what speechshot wrote, unless forced. */
export class OutputFile {
  constructor(
    readonly path: string,
    readonly input: Input,
    /** A digest of everything else that the content depends on. */
    readonly settings: string,
    readonly force = false,
  ) {}

  /** Whether it was made from this input as it is now, with these settings. */
  isFinished(): boolean {
    const stamp = readStamp(this.path);
    if (this.force || stamp?.settings !== this.settings || !isUnchanged(stamp, this.input)) return false;
    const existing = this.#read();
    // What a person has edited since counts as finished too.
    return existing !== undefined && (digest(existing) === stamp.content || !this.#isReplaceable(existing, stamp));
  }

  /** Throws where writing would destroy something. Gives the digest of what is there. */
  checkWritable(): string | undefined {
    const existing = this.#read();
    if (existing === undefined) return undefined;
    if (this.force || this.#isReplaceable(existing, readStamp(this.path))) return digest(existing);
    const message = `${this.path} is in the way: speechshot did not write it as it is (--force replaces it)`;
    throw new SpeechshotError("OUTPUT_EXISTS", message);
  }

  write(content: string): void {
    const { path, input, settings } = this;
    const stamp: Stamp = {
      source: sourceOf(input, path),
      size: input.size,
      modified: input.modified,
      settings,
      content: digest(content),
      replaced: this.checkWritable(),
    };
    // The stamp goes first and knows both contents, so a crash between the two leaves a file that the next run redoes.
    writeWhole(stampPath(path), `${JSON.stringify(stamp)}\n`);
    writeWhole(path, content, temporaryBeside(stampPath(path)));
  }

  #isReplaceable(existing: Buffer, stamp: Stamp | undefined): boolean {
    if (existing.length === 0) return true;
    if (this.path.endsWith(".json"))
      return stamp !== undefined || RESULT_OPENING.test(existing.toString("utf8", 0, 99));
    return [stamp?.content, stamp?.replaced].includes(digest(existing));
  }

  #read(): Buffer | undefined {
    try {
      const stats = statSync(this.path, { throwIfNoEntry: false });
      if (stats && !stats.isFile()) throw new Error("it is not a file");
      return stats && readFileSync(this.path);
    } catch (error) {
      throw outputError(this.path, error);
    }
  }
}

/** Gives a check that throws for a path that is one of the inputs, by whatever name or link. */
export function protecting(inputs: readonly string[]): (output: string) => void {
  const identities = new Set(inputs.map(identityOf));
  return (output) => {
    const identity = identityOf(output);
    if (identity && identities.has(identity)) {
      throw new SpeechshotError("OUTPUT_EXISTS", `${output} is an input, and is never overwritten`);
    }
  };
}

function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}
