/** Sets negative floats to zero. `count` is a multiple of 4. */
export function rectify(values: usize, count: i32): void {
  for (let at = values; at < values + (count << 2); at += 16) v128.store(at, f32x4.pmax(v128.load(at), f32x4.splat(0)));
}
