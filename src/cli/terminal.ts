import { fstatSync, writeFileSync } from "node:fs";
import { oneLine } from "../export/text.js";
import { outputError } from "./failures.js";

const STANDARD_OUTPUT = 1;
const ERASE_LINE = "\r\u001b[K";

/** The reader has all that it wants, as with `| head`: the command stops, and has not failed. */
export class ClosedPipe extends Error {}

export function isInteractive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

/** Writes a result to standard output. */
export async function print(text: string): Promise<void> {
  if (process.stdout.isTTY) eraseProgress();
  try {
    // process.stdout does not notice when a full disk takes only part of a write.
    if (fstatSync(STANDARD_OUTPUT).isFile()) writeFileSync(STANDARD_OUTPUT, text);
    else await new Promise<void>((done, fail) => process.stdout.write(text, (error) => (error ? fail(error) : done())));
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "EPIPE" ? new ClosedPipe() : outputError("standard output", error);
  }
}

/** Writes one line for a person to standard error. */
export function say(message: string): void {
  eraseProgress();
  process.stderr.write(`${oneLine(message)}\n`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The bar draws itself again on its next tick. */
function eraseProgress(): void {
  if (isInteractive(process.stderr)) process.stderr.write(ERASE_LINE);
}
