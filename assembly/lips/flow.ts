import { multiplyAdd, sumLanes } from "../math/vector";
import { CELL_HEIGHT, CELL_WIDTH, PATCH_HEIGHT, PATCH_WIDTH } from "./constants";

const ROW_BYTES = PATCH_WIDTH * 4;

function bothAt(before: usize, after: usize, offset: i32): v128 {
  return f32x4.add(v128.load(before + offset), v128.load(after + offset));
}

/**
 * Writes how far each cell of a mouth patch of floats moved, as x then y in pixels, cell by cell (Lucas-Kanade).
 * `damping` is added to each cell's squared gradients, so that a flat cell reads as still.
 */
export function cellFlow(before: usize, after: usize, damping: f32, out: usize): void {
  const quarter = f32x4.splat(0.25);
  for (let top = 0; top < PATCH_HEIGHT; top += CELL_HEIGHT) {
    for (let left = 0; left < PATCH_WIDTH; left += CELL_WIDTH, out += 8) {
      let xx = f32x4.splat(0);
      let xy = xx;
      let yy = xx;
      let xt = xx;
      let yt = xx;
      for (let column = left; column < left + CELL_WIDTH; column += 4) {
        // The patch's outermost pixels have no gradient.
        const columns = i32x4.add(i32x4(0, 1, 2, 3), i32x4.splat(column));
        const inner = v128.and(i32x4.gt_s(columns, i32x4.splat(0)), i32x4.lt_s(columns, i32x4.splat(PATCH_WIDTH - 1)));
        const scale = v128.and(quarter, inner);
        for (let row = max(top, 1); row < min(top + CELL_HEIGHT, PATCH_HEIGHT - 1); row++) {
          const at = row * ROW_BYTES + (column << 2);
          const x = f32x4.mul(f32x4.sub(bothAt(before, after, at + 4), bothAt(before, after, at - 4)), scale);
          const y = f32x4.mul(
            f32x4.sub(bothAt(before, after, at + ROW_BYTES), bothAt(before, after, at - ROW_BYTES)),
            scale,
          );
          const t = f32x4.sub(v128.load(before + at), v128.load(after + at));
          xx = multiplyAdd(xx, x, x);
          xy = multiplyAdd(xy, x, y);
          yy = multiplyAdd(yy, y, y);
          xt = multiplyAdd(xt, x, t);
          yt = multiplyAdd(yt, y, t);
        }
      }
      const across = sumLanes(xx) + damping;
      const down = sumLanes(yy) + damping;
      const both = sumLanes(xy);
      const determinant = across * down - both * both;
      store<f32>(out, (down * sumLanes(xt) - both * sumLanes(yt)) / determinant);
      store<f32>(out, (across * sumLanes(yt) - both * sumLanes(xt)) / determinant, 4);
    }
  }
}
