import { throwIfAborted } from "../../core/errors.js";
import { ByteQueue } from "./byte-queue.js";

export interface FfmpegListener {
  /** Receives standard output. */
  readonly output: ByteQueue;
  /** Called when `output` has grown. Until a returned promise resolves, no more should come. */
  onOutput(): Promise<void> | undefined;
  onLog(line: string): void;
}

/** An exit status, or the name of what killed it. */
export type ExitStatus = number | string;

/** Something that runs ffmpeg's command line: a child process, a worker thread, or WASM on this thread. */
export interface Ffmpeg {
  readonly name: "ffmpeg" | "embedded ffmpeg";
  /** It runs to its end on this thread, so it cannot wait for a promise. */
  readonly blocking: boolean;
  /** Resolves once it has ended and all its output has been heard. The signal stops it, with any status. */
  run(args: string[], listener: FfmpegListener, signal: AbortSignal): Promise<ExitStatus>;
}

export interface LogEntry {
  /** The parts of ffmpeg that wrote it, such as `[h264 @ 0x5581]`. */
  context: string;
  level: string;
  text: string;
}

export interface Ending {
  status: ExitStatus;
  /** The latest warnings and errors. */
  complaints: LogEntry[];
}

export interface Handlers {
  /** What was logged up to the end of the inputs' description. It returns false to stop the run. */
  described?(entries: LogEntry[]): boolean;
  /** Each later entry. */
  log?(entry: LogEntry): void;
  /** Takes what it can from the queue. It is not called again until a promise that it returned has resolved. */
  consume?(output: ByteQueue): Promise<void> | undefined;
}

const COMMON_ARGUMENTS = ["-hide_banner", "-nostdin", "-nostats", "-loglevel", "repeat+level+info"];
const LOG_LINE = /^((?:\[[^\]]* @ [^\]]*\] )*)(?:\[(panic|fatal|error|warning|info)\] )?(.*)/s;
const MOST_COMPLAINTS = 40;
const MOST_DESCRIPTION_LINES = 50_000;
/** How far ffmpeg may run ahead of a consumer that is waiting. */
const READ_AHEAD_BYTES = 8 * 1024 * 1024;

/** Runs ffmpeg once. If a handler throws or the signal aborts, it rejects only after ffmpeg has gone. */
export async function invoke(
  ffmpeg: Ffmpeg,
  args: string[],
  handlers: Handlers,
  signal?: AbortSignal,
): Promise<Ending> {
  throwIfAborted(signal);
  const stopper = new AbortController();
  const stop = () => stopper.abort();
  const listener = new Listener(handlers, stopper);
  signal?.addEventListener("abort", stop);
  try {
    const status = await ffmpeg.run([...COMMON_ARGUMENTS, ...args], listener, stopper.signal);
    await listener.finish();
    return { status, complaints: listener.complaints };
  } finally {
    signal?.removeEventListener("abort", stop);
    throwIfAborted(signal);
  }
}

class Listener implements FfmpegListener {
  readonly output = new ByteQueue();
  readonly complaints: LogEntry[] = [];
  readonly #handlers: Handlers;
  readonly #stopper: AbortController;
  #description: LogEntry[] | null = [];
  #waiting: Promise<void> | undefined;
  #failure: { error: unknown } | undefined;

  constructor(handlers: Handlers, stopper: AbortController) {
    this.#handlers = handlers;
    this.#stopper = stopper;
  }

  onLog(line: string): void {
    const [, context, level = "info", text] = LOG_LINE.exec(line) as RegExpExecArray;
    const entry = { context, level, text };
    if (level !== "info" && this.complaints.push(entry) > MOST_COMPLAINTS) this.complaints.shift();
    if (!this.#description) this.#guarded(() => this.#handlers.log?.(entry));
    else if (/^(Stream mapping:|Output #0)/.test(text)) this.#endDescription();
    else if (this.#description.length < MOST_DESCRIPTION_LINES) this.#description.push(entry);
  }

  onOutput(): Promise<void> | undefined {
    // The log travels apart from the output, which may overtake the description.
    if (this.#description) return undefined;
    this.#waiting ??= this.#guarded(() => this.#handlers.consume?.(this.output))?.then(
      () => this.#resume(),
      (error) => this.#fail(error),
    );
    return this.output.length > READ_AHEAD_BYTES ? this.#waiting : undefined;
  }

  async finish(): Promise<void> {
    if (this.#description) this.#endDescription();
    while (this.#waiting && !this.#stopper.signal.aborted) await this.#waiting;
    if (this.#failure) throw this.#failure.error;
  }

  #endDescription(): void {
    const entries = this.#description as LogEntry[];
    this.#description = null;
    if (this.#guarded(() => this.#handlers.described?.(entries)) === false) this.#stopper.abort();
    this.onOutput();
  }

  #resume(): void {
    this.#waiting = undefined;
    this.onOutput();
  }

  /** Handlers are called from event listeners and from WASM, where nothing may be thrown. */
  #guarded<T>(handle: () => T): T | undefined {
    try {
      if (!this.#stopper.signal.aborted) return handle();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#failure ??= { error };
    this.#stopper.abort();
  }
}
