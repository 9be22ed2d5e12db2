// Reads the parts of a TensorFlow Lite file that the face networks use. Field numbers are those of its schema.

export interface TfliteTensor {
  name: string;
  shape: number[];
  /** A constant's values. */
  data: Uint8Array;
}

export interface TfliteOperator {
  code: number;
  inputs: number[];
  output: number;
  options: Table | undefined;
}

export interface TfliteModel {
  tensors: TfliteTensor[];
  operators: TfliteOperator[];
  input: number;
  outputs: number[];
}

/** One FlatBuffers table. */
class Table {
  readonly #bytes: Buffer;
  readonly #start: number;

  /** `reference` is where the offset to the table lies. */
  constructor(bytes: Buffer, reference: number) {
    this.#bytes = bytes;
    this.#start = reference + bytes.readUInt32LE(reference);
  }

  integer(field: number, size = 4): number {
    const at = this.#locate(field);
    return at === undefined ? 0 : this.#bytes.readIntLE(at, size);
  }

  table(field: number): Table | undefined {
    const at = this.#locate(field);
    return at === undefined ? undefined : new Table(this.#bytes, at);
  }

  tables(field: number): Table[] {
    const { first, length } = this.#vector(field);
    return Array.from({ length }, (_, i) => new Table(this.#bytes, first + 4 * i));
  }

  integers(field: number): number[] {
    const { first, length } = this.#vector(field);
    return Array.from({ length }, (_, i) => this.#bytes.readInt32LE(first + 4 * i));
  }

  bytes(field: number): Buffer {
    const { first, length } = this.#vector(field);
    return this.#bytes.subarray(first, first + length);
  }

  #locate(field: number): number | undefined {
    const layout = this.#start - this.#bytes.readInt32LE(this.#start);
    const slot = 4 + 2 * field;
    const offset = slot < this.#bytes.readUInt16LE(layout) ? this.#bytes.readUInt16LE(layout + slot) : 0;
    return offset === 0 ? undefined : this.#start + offset;
  }

  #vector(field: number): { first: number; length: number } {
    const at = this.#locate(field);
    if (at === undefined) return { first: 0, length: 0 };
    const header = at + this.#bytes.readUInt32LE(at);
    return { first: header + 4, length: this.#bytes.readUInt32LE(header) };
  }
}

export function readTflite(bytes: Buffer): TfliteModel {
  const model = new Table(bytes, 0);
  const codes = model.tables(1).map((code) => code.integer(0, 1));
  const buffers = model.tables(4).map((buffer) => buffer.bytes(0));
  const [graph] = model.tables(2);
  return {
    tensors: graph.tables(0).map((tensor) => ({
      name: tensor.bytes(3).toString(),
      shape: tensor.integers(0),
      data: buffers[tensor.integer(2)],
    })),
    operators: graph.tables(3).map((operator) => ({
      code: codes[operator.integer(0)],
      inputs: operator.integers(1),
      output: operator.integers(2)[0],
      options: operator.table(4),
    })),
    input: graph.integers(1)[0],
    outputs: graph.integers(2),
  };
}
