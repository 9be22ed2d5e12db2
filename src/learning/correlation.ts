import type { Wasm } from "../kernels/wasm.js";

/** `count` series of `length` values each, in WASM memory, that start `stride` values apart. */
export interface Series {
  pointer: number;
  count: number;
  stride: number;
}

/** The normalised correlation of every series of `a` with every series of `b`, row by row. A flat series gives 0. */
export function correlate(wasm: Wasm, a: Series, b: Series, length: number): Float32Array {
  return wasm.scoped(() => {
    const [unitA, unitB] = [a, b].map(({ pointer, count, stride }) => {
      const unit = wasm.allocate(count * length * 4);
      wasm.kernels.unitSeries(pointer, count, stride, length, unit);
      return unit;
    });
    const out = wasm.allocate(a.count * b.count * 4);
    for (let i = 0; i < a.count; i++) {
      wasm.kernels.linearScores(unitB, b.count, length, unitA + i * length * 4, 0, out + i * b.count * 4);
    }
    return wasm.f32(out, a.count * b.count).slice();
  });
}
