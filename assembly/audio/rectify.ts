/** Sets the negative ones of `count` floats, a multiple of four, to zero. */
export function rectify(values: usize, count: i32): void {
  for (let at = values; at < values + count * 4; at += 16) v128.store(at, f32x4.pmax(v128.load(at), f32x4.splat(0)));
}
