import { readFileSync } from "node:fs";
import type { Layer } from "../../src/faces/layers.js";
import { writeGenerated } from "../generated-file.js";
import { readTflite, type TfliteModel } from "./tflite.js";

const [ADD, CONV, DEPTHWISE, DEQUANTIZE, POOL, RELU, RESIZE, PRELU] = [0, 3, 4, 6, 17, 19, 23, 54];

function pack({ tensors, operators, input, outputs }: TfliteModel) {
  const source = new Map(operators.filter((o) => o.code === DEQUANTIZE).map((o) => [o.output, o.inputs[0]]));
  const halves: number[] = [];
  const place = (tensor: number, rows = 1) => {
    const values = new Uint16Array(Uint8Array.from(tensors[source.get(tensor) as number].data).buffer);
    const start = halves.length;
    const inner = values.length / rows;
    for (let k = 0; k < inner; k++) for (let row = 0; row < rows; row++) halves.push(values[row * inner + k]);
    return start;
  };
  const layers: Layer[] = [];
  const maps = new Map([[input, 0]]);
  const emitted = (tensor: number): number => {
    if (!maps.has(tensor)) maps.set(tensor, emit(tensor));
    return maps.get(tensor) as number;
  };
  const emit = (tensor: number): number => {
    const { code, inputs, options } = operators.find((o) => o.output === tensor) as TfliteModel["operators"][0];
    const channels = tensors[tensor].shape[3];
    const from = emitted(inputs[0]);
    const stride = options?.integer(1);
    if (code === CONV) {
      const kind = stride === 1 ? "pointwise" : stride === 2 ? "patches" : "dense";
      return layers.push({ kind, input: from, channels, weights: place(inputs[1], channels), bias: place(inputs[2]) });
    }
    if (code === DEPTHWISE) {
      const [weights, bias] = [place(inputs[1]), place(inputs[2])];
      return layers.push({ kind: "depthwise", input: from, channels, stride, weights, bias });
    }
    if (code === POOL) return layers.push({ kind: "pool", input: from, channels });
    if (code === RESIZE) return layers.push({ kind: "upsample", input: from, channels });
    if (code === ADD) {
      const branch = emitted(inputs[1]);
      layers[branch - 1].residual = from;
      return branch;
    }
    if (code === RELU || code === PRELU) layers[from - 1].activated = true;
    if (code === PRELU) layers[from - 1].slopes = place(inputs[1]);
    return from;
  };
  const results = outputs.map(emitted);
  return { outputs: results, layers, weights: Buffer.from(Uint16Array.from(halves).buffer).toString("base64") };
}

export function packFaceNetworks(): void {
  const detector = readFileSync("node_modules/@mediapipe/face_detection/face_detection_full_range.tflite");
  const assets = readFileSync("node_modules/@mediapipe/face_mesh/face_mesh_solution_packed_assets.data");
  const packed = { detector: pack(readTflite(detector)), mesh: pack(readTflite(assets.subarray(2495952, 3737848))) };
  writeGenerated("face-weights.ts", `export const packed: string = '${JSON.stringify(packed)}';\n`);
}
