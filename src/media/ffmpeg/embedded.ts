import { SpeechshotError } from "../../core/errors.js";
import type { MediaSource } from "../source.js";
import type { CoreFactory, VirtualFile } from "./core.js";
import type { ExitStatus, Ffmpeg, FfmpegListener } from "./ffmpeg.js";
import { FfmpegSource, type SourceOptions } from "./ffmpeg-source.js";
import { type SharedCore, sharedCore } from "./shared-core.js";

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
  const ffmpeg = new BlockingFfmpeg(() => sharedCore(create, module), file);
  return new FfmpegSource(ffmpeg, `file:${INPUT_PATH}`, { audioTrack, signal });
}

class BlockingFfmpeg implements Ffmpeg {
  readonly name = "embedded ffmpeg";
  readonly blocking = true;
  readonly #load: () => Promise<SharedCore>;
  readonly #file: VirtualFile;

  constructor(load: () => Promise<SharedCore>, file: VirtualFile) {
    this.#load = load;
    this.#file = file;
  }

  async run(args: string[], listener: FfmpegListener, signal: AbortSignal): Promise<ExitStatus> {
    const shared = await this.#load();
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
      return shared.lend(INPUT_PATH, this.#file, (core) => core.exec(args, output, log));
    } catch (error) {
      return String(error);
    }
  }
}

export function fileOf(bytes: Uint8Array): VirtualFile {
  return {
    size: bytes.length,
    read(target, position) {
      const part = bytes.subarray(position, position + target.length);
      target.set(part);
      return part.length;
    },
  };
}
