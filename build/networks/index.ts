import type { Layer } from "../../src/faces/layers.js";
import { writeGenerated } from "../generated-file.js";
import { packDepthwise, packPointwise, packSlopes, paddedChannels } from "./fixed-point.js";
import { type Convolution, type FloatLayer, toFloatGraph } from "./float-graph.js";
import { afterDepthwise, asOutput, readingPatches } from "./folding.js";
import { readModelFiles } from "./sources.js";
import { readTflite } from "./tflite.js";

interface Usage {
  /** What the model expects for a black pixel. White is 1. */
  black: number;
  /** Which values of each output we read. */
  isUsed(index: number): boolean;
}

/** Gives each layer the first buffer whose feature map nothing later reads, so that the maps stay in cache. */
function assignBuffers(layers: FloatLayer[], outputs: FloatLayer[]): Map<FloatLayer | undefined, number> {
  const buffers = new Map<FloatLayer | undefined, number>([[undefined, 0]]);
  for (const [i, layer] of layers.entries()) {
    const needed = [...outputs, ...layers.slice(i).flatMap(({ input, residual }) => [input, residual ?? input])];
    const busy = new Set(needed.map((map) => buffers.get(map)));
    let free = 0;
    while (busy.has(free)) free++;
    buffers.set(layer, free);
  }
  return buffers;
}

function packNetwork(file: Buffer, { black, isUsed }: Usage): string {
  const { layers, outputs } = toFloatGraph(readTflite(file));
  const buffers = assignBuffers(layers, outputs);
  const bufferOf = (layer: FloatLayer | undefined) => buffers.get(layer) as number;
  const parts: Buffer[] = [];
  let length = 0;

  function place(bytes: Buffer): number {
    parts.push(bytes);
    length += bytes.length;
    return length - bytes.length;
  }

  function folded(layer: FloatLayer & Convolution): Convolution {
    if (!layer.input) return readingPatches(layer, black);
    if (layer.input.kind === "depthwise") return afterDepthwise(layer, layer.input);
    return outputs.includes(layer) ? asOutput(layer, isUsed) : layer;
  }

  function packLayer(layer: FloatLayer): Layer {
    const residual = layer.residual && bufferOf(layer.residual);
    const wiring = { input: bufferOf(layer.input), output: bufferOf(layer), residual };
    const { kind } = layer;
    if (kind === "depthwise")
      return { ...wiring, kind, weights: place(packDepthwise(layer.rows)), stride: layer.stride };
    if (kind !== "pointwise") return { ...wiring, kind };
    const convolution = folded(layer);
    const inputs = convolution.rows[0].length;
    return {
      ...wiring,
      kind,
      weights: place(packPointwise(convolution, layer.input ? paddedChannels(inputs) : inputs)),
      channels: paddedChannels(convolution.rows.length),
      relu: layer.relu,
      slopes: layer.slopes && place(packSlopes(layer.slopes)),
      wholeMap: layer.wholeMap,
    };
  }

  const graph = { layers: layers.map(packLayer), outputs: outputs.map(bufferOf) };
  return `${JSON.stringify(graph)} ${Buffer.concat(parts).toString("base64")}`;
}

/** Writes both networks as one text, which `loadFaceNetworks` reads. */
export function packFaceNetworks(): void {
  const files = readModelFiles();
  // A box and two eyes, without the other four key points.
  const detector = packNetwork(files.detector, { black: -1, isUsed: (index) => index < 8 });
  // Each point's x and y, without its depth.
  const mesh = packNetwork(files.mesh, { black: 0, isUsed: (index) => index % 3 !== 2 });
  const notice = "/*! MediaPipe models, Copyright Google LLC, Apache-2.0, repacked. See NOTICE.md. */";
  writeGenerated("face-weights.ts", `${notice}\nexport const packed: string = '${detector};${mesh}';\n`);
}
