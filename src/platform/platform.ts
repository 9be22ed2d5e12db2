import type { ScanInput, ScanOptions } from "../core/options.js";
import type { MediaSource } from "../media/source.js";

/** All that differs between runtimes. */
export interface Platform {
  kernels(): Promise<WebAssembly.Module>;
  /** The runtime's WebGPU. Where there is none, it throws BACKEND_UNAVAILABLE with a hint. */
  gpu(): Promise<GPU>;
  open(input: ScanInput, options: ScanOptions): Promise<MediaSource>;
}
