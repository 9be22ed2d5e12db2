import { lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { SpeechshotError } from "../../core/errors.js";
import { outputError } from "../failures.js";
import { protecting } from "../files/output-file.js";
import { makeFolder, temporaryBeside } from "../files/write-whole.js";

/** Where clips, reels and images land: whole or not at all, never on an input, and on nothing else unless forced. */
export class Destination {
  readonly #checkNotInput: (path: string) => void;
  readonly #force: boolean;

  constructor(inputs: readonly string[], force = false) {
    this.#checkNotInput = protecting(inputs);
    this.#force = force;
  }

  check(path: string): void {
    this.#checkNotInput(path);
    if (!this.#force && lstatSync(path, { throwIfNoEntry: false })) {
      throw new SpeechshotError("OUTPUT_EXISTS", `${path} exists (--force replaces it)`);
    }
  }

  /** `make` writes the file in a hidden folder beside the path, where it may keep other files too. */
  async write(path: string, make: (file: string, folder: string) => Promise<void> | void): Promise<void> {
    const folder = temporaryBeside(path);
    const remove = () => rmSync(folder, { recursive: true, force: true });
    process.on("exit", remove);
    try {
      makeFolder(dirname(path));
      mkdirSync(folder);
      const file = join(folder, "output");
      await make(file, folder);
      this.check(path);
      renameSync(file, path);
    } catch (error) {
      throw error instanceof Error && "syscall" in error ? outputError(path, error) : error;
    } finally {
      process.off("exit", remove);
      remove();
    }
  }
}
