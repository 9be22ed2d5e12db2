// JavaScript engines may round these differently, so whatever reaches a result uses these instead.

export function exp(x: f64): f64 {
  return Math.exp(x);
}

export function log(x: f64): f64 {
  return Math.log(x);
}

export function cos(x: f64): f64 {
  return Math.cos(x);
}

export function sin(x: f64): f64 {
  return Math.sin(x);
}

/** Where the module's own data ends and the caller's memory begins. */
export function heapBase(): usize {
  return __heap_base;
}

export function copyBytes(from: usize, to: usize, bytes: i32): void {
  memory.copy(to, from, bytes);
}
