import { type RunInfo, type ScanResult, type Shot, type SpeakerChange, scan } from "speechshot";
import { Thumbnailer } from "./thumbnailer.js";

/** Result times are rounded, so a seek goes this far past one to be sure of its frame. */
export const INTO_FRAME = 0.002;

/** One opened file and what is known of it so far. */
export class Clip {
  readonly file: File;
  readonly url: string;
  /** Provisional until there is a result. */
  shots: Shot[] = [];
  speakerChanges: SpeakerChange[] = [];
  result?: ScanResult;
  ran?: RunInfo;
  readonly #thumbnailer: Thumbnailer;
  readonly #scanning = new AbortController();

  constructor(file: File) {
    this.file = file;
    this.url = URL.createObjectURL(file);
    this.#thumbnailer = new Thumbnailer(this.url);
  }

  async scan(onFinding: () => void, onProgress: (fraction: number | null) => void): Promise<void> {
    this.result = await scan(this.file, {
      detail: true,
      signal: this.#scanning.signal,
      onProgress: ({ fraction }) => onProgress(fraction),
      onRunInfo: (info) => {
        this.ran = info;
      },
      onEvent: (event) => {
        if (event.type === "shot") this.shots.push(event.shot);
        else this.speakerChanges.push(event.change);
        onFinding();
      },
    });
    this.shots = this.result.shots;
    this.speakerChanges = this.result.speakerChanges;
  }

  thumbnail({ keyFrames, start }: Shot): Promise<string | null> {
    return this.#thumbnailer.at((keyFrames[0] ?? start) + INTO_FRAME);
  }

  cancel(): void {
    this.#scanning.abort();
  }

  close(): void {
    this.cancel();
    this.#thumbnailer.close();
    URL.revokeObjectURL(this.url);
  }
}
