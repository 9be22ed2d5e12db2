export interface WorkerJob {
  /** The path of @ffmpeg/core's script. */
  script: string;
  module: WebAssembly.Module;
  args: string[];
  /** Each file's name inside the core, and its path on this machine. */
  files: { name: string; path: string; use: "read" | "write" }[];
  /** One shared count: the messages that are posted and not yet consumed. */
  unread: Int32Array;
}

/** The log lines come before the output. Only the last message has a status. */
export interface WorkerMessage {
  lines: string[];
  output: Uint8Array;
  status?: number;
}
