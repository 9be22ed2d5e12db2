import { logLanes } from "../audio/lanes";

/** Replaces each float by the logarithm of it plus `floor`. `count` is a multiple of 4. */
export function takeLogs(values: usize, count: i32, floor: f32): void {
  for (let at = values; at < values + (count << 2); at += 16) {
    v128.store(at, logLanes(f32x4.add(v128.load(at), f32x4.splat(floor))));
  }
}
