import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { SpeechshotError } from "../../core/errors.js";
import { clamp } from "../../core/numbers.js";
import type { ExitStatus, FfmpegListener } from "../ffmpeg/ffmpeg.js";
import type { NodeFfmpeg } from "./node-ffmpeg.js";
import { directChannel, readInto } from "./output-channel.js";

const MOST_LINE_LENGTH = 65_536;
/** Sets AV_CPU_FLAG_SLOW_GATHER, which has no name on the command line. On AMD it halves the cost of shrinking. */
const CPU_ARGUMENTS = process.arch === "x64" ? ["-cpuflags", `+${0x2000000}`] : [];

/** As ffmpeg would choose, but on a small machine enough that decoding goes on while a frame waits to be analysed. */
const THREAD_ARGUMENTS = ["-threads:v", String(clamp(availableParallelism() + 1, 7, 16))];

/** The machine's own ffmpeg, as a child process. */
export class SystemFfmpeg implements NodeFfmpeg {
  readonly name = "ffmpeg";
  readonly blocking = false;
  readonly #program: string;

  constructor(program: string) {
    this.#program = program;
  }

  /** The prefix keeps a colon or a leading dash in the name from meaning anything. */
  url(path: string): string {
    return `file:${resolve(path)}`;
  }

  async run(args: string[], listener: FfmpegListener, signal: AbortSignal): Promise<ExitStatus> {
    const channel = await directChannel(listener);
    let stop = () => {};
    try {
      // Colours would hide the log's levels, and FFREPORT would write a file for each run.
      const env = { ...process.env, AV_LOG_FORCE_NOCOLOR: "1", FFREPORT: undefined };
      const child = spawn(this.#program, [...CPU_ARGUMENTS, ...THREAD_ARGUMENTS, ...args], {
        stdio: ["ignore", channel?.far ?? "pipe", "pipe"],
        env,
        windowsHide: true,
      });
      channel?.far.destroy();
      await once(child, "spawn");
      const output = channel?.near ?? readInto(child.stdout as Readable, listener);
      readLines(child.stderr as Readable, (line) => listener.onLog(line));
      stop = () => {
        child.kill("SIGKILL");
        output.destroy();
      };
      signal.addEventListener("abort", stop);
      if (signal.aborted) stop();
      const [[status, killer]] = await Promise.all([once(child, "close"), output.closed || once(output, "close")]);
      return status ?? killer;
    } catch (cause) {
      stop();
      throw new SpeechshotError("DECODER_FAILED", `ffmpeg could not be run: ${(cause as Error).message}`, { cause });
    } finally {
      signal.removeEventListener("abort", stop);
      channel?.far.destroy();
      channel?.near.destroy();
    }
  }
}

function readLines(stream: Readable, onLine: (line: string) => void): void {
  let partial = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    const lines = (partial + text).split(/\r?\n/);
    partial = (lines.pop() as string).slice(0, MOST_LINE_LENGTH);
    for (const line of lines) onLine(line);
  });
}
