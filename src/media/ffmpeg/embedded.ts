import { SpeechshotError } from "../../core/errors.js";
import type { MediaSource } from "../source.js";
import { Core, type CoreFactory, type VirtualFile } from "./core.js";
import type { ExitStatus, Ffmpeg, FfmpegListener } from "./ffmpeg.js";
import { FfmpegSource, type SourceOptions } from "./ffmpeg-source.js";

const INPUT_PATH = "/input";

/**
 * Decodes with @ffmpeg/core on the calling thread, for runtimes without threads. The input is read in place.
 * The sink must keep up, as its back pressure cannot be heeded.
 */
export async function openEmbedded(
  create: CoreFactory,
  module: WebAssembly.Module,
  input: Uint8Array | VirtualFile,
  { audioTrack, signal }: SourceOptions = {},
): Promise<MediaSource> {
  const file = input instanceof Uint8Array ? fileOf(input) : input;
  if (file.size === 0) throw new SpeechshotError("INPUT_EMPTY", "the input is empty");
  const load = async () => {
    const core = await Core.load(create, module);
    core.addFile(INPUT_PATH, file);
    return core;
  };
  return new FfmpegSource(new BlockingFfmpeg(load), `file:${INPUT_PATH}`, { audioTrack, signal });
}

class BlockingFfmpeg implements Ffmpeg {
  readonly name = "embedded ffmpeg";
  readonly blocking = true;
  readonly #load: () => Promise<Core>;
  /** Kept between runs, as each new one takes tens of megabytes until the last is collected. */
  #idle: Core | undefined;

  constructor(load: () => Promise<Core>) {
    this.#load = load;
  }

  async run(args: string[], listener: FfmpegListener, signal: AbortSignal): Promise<ExitStatus> {
    const core = this.#idle ?? (await this.#load());
    this.#idle = undefined;
    const output = (bytes: Uint8Array) => {
      listener.output.write(bytes);
      listener.onOutput();
      if (signal.aborted) throw new Error("stopped");
    };
    const log = (line: string) => {
      listener.onLog(line);
      if (signal.aborted) throw new Error("stopped");
    };
    try {
      const status = core.exec(args, output, log);
      this.#idle = core;
      return status;
    } catch (error) {
      return String(error);
    }
  }
}

function fileOf(bytes: Uint8Array): VirtualFile {
  return {
    size: bytes.length,
    read(target, position) {
      const part = bytes.subarray(position, position + target.length);
      target.set(part);
      return part.length;
    },
  };
}
