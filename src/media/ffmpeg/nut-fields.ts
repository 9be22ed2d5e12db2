import { SpeechshotError } from "../../core/errors.js";

/** Eight groups of seven bits hold any number that JavaScript keeps exactly. */
const MOST_NUMBER_BYTES = 8;

export function malformed(what: string): SpeechshotError {
  return new SpeechshotError("DECODER_FAILED", `ffmpeg's output is malformed (${what})`);
}

/** Reads NUT's variable-length numbers. Past the end of the bytes it reads zeros, and is `exhausted`. */
export class Fields {
  position = 0;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get exhausted(): boolean {
    return this.position > this.#bytes.length;
  }

  byte(): number {
    return this.#bytes[this.position++] ?? 0;
  }

  unsigned(): number {
    let value = 0;
    for (let i = 0; i < MOST_NUMBER_BYTES; i++) {
      const byte = this.byte();
      value = value * 128 + (byte & 127);
      if (byte < 128) return value;
    }
    throw malformed("a number is too long");
  }

  signed(): number {
    const value = this.unsigned();
    return value % 2 ? (value + 1) / 2 : -value / 2;
  }

  /** A number that must lie from `least` to `most`. */
  within(least: number, most: number, what: string): number {
    const value = this.unsigned();
    if (!this.exhausted && (value < least || value > most)) throw malformed(`${what} is ${value}`);
    return value;
  }

  /** A copy of bytes that follow their count. */
  counted(): Uint8Array {
    const count = this.unsigned();
    this.position += count;
    return this.#bytes.slice(this.position - count, this.position);
  }

  /** Passes over numbers of any length. */
  skip(count: number): void {
    for (let left = count; left > 0 && !this.exhausted; ) if (this.byte() < 128) left--;
  }
}
