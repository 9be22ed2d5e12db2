import type { Backend, ScanInput, ScanOptions } from "../core/options.js";
import type { MediaReader, MediaSource } from "../media/source.js";

/** What analysis needs from a runtime. */
export interface Host {
  /** The compiled kernels, or an instance that nothing else is using. */
  kernels(): Promise<WebAssembly.Module | WebAssembly.Instance>;
  /** The runtime's WebGPU. Where there is none, it throws BACKEND_UNAVAILABLE with a hint. */
  gpu(backend?: Backend): Promise<GPU>;
  /** The text of `bundledFaceWeights`, which a browser's worker has to get from its page. */
  faceWeights(): Promise<string>;
}

/** All that differs between runtimes. */
export interface Platform extends Host {
  open(input: ScanInput, options: ScanOptions): Promise<MediaSource>;
  /** A reader of what `open` gave, for a full scan, that may share the work among `jobs` cores. */
  share?(source: MediaSource, options: ScanOptions): Promise<MediaReader>;
}
