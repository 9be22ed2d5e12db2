/** Where a layer reads and writes: one of a few buffers, each reused once its feature map is no longer needed. */
interface Wiring {
  input: number;
  output: number;
  /** Added to the output. */
  residual?: number;
}

/** `weights` and `slopes` are byte offsets into the network's weights. */
export type Layer = Wiring &
  (
    | { kind: "pointwise"; weights: number; channels: number; relu: boolean; slopes?: number; wholeMap: boolean }
    | { kind: "depthwise"; weights: number; stride: number }
    | { kind: "pool" | "upsample" }
  );

export interface NetworkModel {
  /** Buffer 0 starts with the picture's patches. */
  layers: Layer[];
  /** The buffers that hold the results. */
  outputs: number[];
  /** Base64 of the layouts that the kernels read. */
  weights: string;
}

/** Results are scaled down by this to fit the range of a feature. */
export const OUTPUT_SHRINK = 2;
