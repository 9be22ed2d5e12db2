// Turns a model's operators into the few layers that the kernels run, with weights still as real numbers.
import type { TfliteModel, TfliteOperator } from "./tflite.js";

/** Each row holds one output's weights. */
export interface Convolution {
  rows: number[][];
  bias: number[];
}

/** `input` and `residual` are the layers that make them. A layer with no input reads the picture. */
export type FloatLayer = { input?: FloatLayer; residual?: FloatLayer } & (
  | ({ kind: "pointwise"; relu: boolean; slopes?: number[]; wholeMap: boolean } & Convolution)
  | ({ kind: "depthwise"; stride: number } & Convolution)
  | { kind: "pool" | "upsample" }
);

const OPERATOR = { add: 0, conv: 3, depthwise: 4, pool: 17, relu: 19, reshape: 22, resize: 23, pad: 34, prelu: 54 };
const STRIDE_FIELD = 1;

function halfToNumber(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const magnitude = (((bits & 1023) + (exponent ? 1024 : 0)) * (1 << Math.max(exponent, 1))) / (1 << 25);
  return bits >> 15 ? -magnitude : magnitude;
}

function chunks(values: number[], count: number): number[][] {
  const length = values.length / count;
  return Array.from({ length: count }, (_, i) => values.slice(i * length, (i + 1) * length));
}

/** Returns the layers in an order that can be run, and those that give the model's outputs. */
export function toFloatGraph(model: TfliteModel): { layers: FloatLayer[]; outputs: FloatLayer[] } {
  const makers = new Map(model.operators.map((operator) => [operator.output, operator]));
  const layers: FloatLayer[] = [];
  const known = new Map<number, FloatLayer>();

  /** Every constant is stored as half floats, behind an operator that widens them. */
  function constant(tensor: number): number[] {
    const { data } = model.tensors[(makers.get(tensor) as TfliteOperator).inputs[0]];
    return Array.from(new Uint16Array(Uint8Array.from(data).buffer), halfToNumber);
  }

  function append(layer: FloatLayer): FloatLayer {
    layers.push(layer);
    return layer;
  }

  function convert({ code, inputs, options }: TfliteOperator): FloatLayer {
    const input = inputs[0] === model.input ? undefined : layerOf(inputs[0]);
    if (code === OPERATOR.conv || code === OPERATOR.depthwise) {
      const stride = options?.integer(STRIDE_FIELD) ?? 1;
      const [weights, bias] = [constant(inputs[1]), constant(inputs[2])];
      if (code === OPERATOR.conv) {
        // Beside the first, the only convolutions that are not 1×1 cover a whole 3×3 map, and have that stride.
        const rows = chunks(weights, bias.length);
        return append({ kind: "pointwise", input, rows, bias, relu: false, wholeMap: stride === 3 });
      }
      const taps = chunks(weights, 9);
      const rows = bias.map((_, channel) => taps.map((tap) => tap[channel]));
      return append({ kind: "depthwise", input, rows, bias, stride });
    }
    if (code === OPERATOR.pool) return append({ kind: "pool", input });
    if (code === OPERATOR.resize) return append({ kind: "upsample", input });
    // The rest are done within the layer before them.
    if (code === OPERATOR.add) return Object.assign(layerOf(inputs[1]), { residual: input });
    if (input && code === OPERATOR.relu) return Object.assign(input, { relu: true });
    if (input && code === OPERATOR.prelu) return Object.assign(input, { slopes: constant(inputs[1]) });
    if (input && (code === OPERATOR.pad || code === OPERATOR.reshape)) return input;
    throw new Error(`no kernel for TensorFlow Lite operator ${code}`);
  }

  function layerOf(tensor: number): FloatLayer {
    const layer = known.get(tensor) ?? convert(makers.get(tensor) as TfliteOperator);
    known.set(tensor, layer);
    return layer;
  }

  return { layers, outputs: model.outputs.map(layerOf) };
}
