import { decay, dot, multiplyAdd } from "../math/vector";
import { SVM_BLOCK } from "./constants";

function addSquaredGap(total: v128, a: v128, b: v128): v128 {
  const gap = f32x4.sub(a, b);
  return multiplyAdd(total, gap, gap);
}

/** Writes exp(-gamma |x - v|²) for each vector v, in whole blocks. */
export function rbfKernels(x: usize, dimensions: i32, blocks: usize, count: i32, gamma: f32, out: usize): void {
  const scale = f32x4.splat(-gamma);
  const xEnd = x + (usize(dimensions) << 2);
  for (let done = 0; done < count; done += SVM_BLOCK, out += SVM_BLOCK * 4) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = x; at < xEnd; at += 4, blocks += SVM_BLOCK * 4) {
      const value = v128.load32_splat(at);
      a = addSquaredGap(a, value, v128.load(blocks));
      b = addSquaredGap(b, value, v128.load(blocks, 16));
      c = addSquaredGap(c, value, v128.load(blocks, 32));
      d = addSquaredGap(d, value, v128.load(blocks, 48));
    }
    v128.store(out, decay(f32x4.mul(a, scale)));
    v128.store(out, decay(f32x4.mul(b, scale)), 16);
    v128.store(out, decay(f32x4.mul(c, scale)), 32);
    v128.store(out, decay(f32x4.mul(d, scale)), 48);
  }
}

/** Writes weights · row + bias for each row. */
export function linearScores(rows: usize, count: i32, dimensions: i32, weights: usize, bias: f32, out: usize): void {
  for (let i = 0; i < count; i++, rows += usize(dimensions) << 2, out += 4) {
    store<f32>(out, dot(rows, weights, dimensions) + bias);
  }
}
