import { setMaxListeners } from "node:events";
import { constants } from "node:os";
import { throwIfAborted } from "../core/errors.js";
import { causeOf, describeFailure, endsTheRun, type Failure, UsageError } from "./failures.js";
import { ClosedPipe, say } from "./terminal.js";

export const EXIT_FAILED = 1;
export const EXIT_USAGE = 2;

/** How long interrupted work has to stop its decoders before the process exits anyway. */
const GRACE_MS = 2000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** One run of a command: it is cancelled by a signal, carries on past bad files, and lists them at the end. */
export class Run {
  readonly failures: Failure[] = [];
  readonly #cancel = new AbortController();
  readonly signal: AbortSignal = this.#cancel.signal;

  /** Does the work and sets the exit status. It never throws. */
  static async start(work: (run: Run) => Promise<void>): Promise<void> {
    const run = new Run();
    setMaxListeners(0, run.signal);
    let interrupted = false;
    for (const name of SIGNALS) {
      process.on(name, () => {
        process.exitCode = 128 + constants.signals[name];
        if (interrupted) process.exit();
        interrupted = true;
        run.#cancel.abort();
        setTimeout(() => process.exit(), GRACE_MS).unref();
      });
    }
    const error = await work(run).catch((thrown: unknown) => thrown);
    run.#cancel.abort();
    for (const failure of run.failures) say(describeFailure(failure));
    if (interrupted) return;
    const failed = error !== undefined && !(error instanceof ClosedPipe);
    if (failed) say(`speechshot: ${causeOf(error)}`);
    if (error instanceof UsageError) process.exitCode = EXIT_USAGE;
    else if (failed || run.failures.length > 0) process.exitCode = EXIT_FAILED;
  }

  /** From now on a signal ends the process at once. */
  releaseSignals(): void {
    for (const name of SIGNALS) process.removeAllListeners(name);
  }

  /** Cancels all work, for this reason. */
  end(reason: unknown): void {
    this.#cancel.abort(reason);
  }

  /** Does one file's work. If that fails, it notes the failure and gives undefined. */
  async attempt<T>(path: string, work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      throwIfAborted(this.signal);
      return await work();
    } catch (error) {
      // Once one file has ended the run, the others fail for that same reason.
      if (endsTheRun(error)) this.end(error);
      this.signal.throwIfAborted();
      this.failures.push({ path, error });
    }
  }
}
