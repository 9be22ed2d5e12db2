/** Feature map 0 is a network's input, and map N + 1 is the output of layer N. */
export interface Layer {
  kind: "patches" | "dense" | "pointwise" | "depthwise" | "pool" | "upsample";
  input: number;
  channels: number;
  stride?: number;
  residual?: number;
  activated?: boolean;
  /** Places among the weights. */
  weights?: number;
  bias?: number;
  slopes?: number;
}

export interface NetworkModel {
  layers: Layer[];
  outputs: number[];
  weights: Uint8Array;
}
