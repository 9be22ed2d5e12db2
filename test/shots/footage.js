// Drawn footage. A film is a function from a time to a picture, and a picture one from a place to [y, u, v].
import { Random } from "../../src/core/random.js";
import { WasmBackend } from "../../src/kernels/wasm-backend.js";
import { ShotDetector } from "../../src/shots/detector.js";
import { newWasm } from "../support/wasm.js";

export const [WIDTH, HEIGHT] = [128, 72];
const CELLS = 64;

/** Smooth random values from -1 to 1, with about `scale` bumps across the picture. */
function texture(random, scale) {
  const cells = Float32Array.from({ length: CELLS * CELLS }, () => random.uniform(-1, 1));
  const cell = (column, row) => cells[(row & (CELLS - 1)) * CELLS + (column & (CELLS - 1))];
  return (x, y) => {
    const [across, down] = [x * scale, y * scale * 0.6];
    const [column, row] = [Math.floor(across), Math.floor(down)];
    const along = (r) => cell(column, r) + (across - column) * (cell(column + 1, r) - cell(column, r));
    return along(row) + (down - row) * (along(row + 1) - along(row));
  };
}

/** A landscape, different for each seed, seen by a camera that has panned `pan(time)` picture widths. */
export function scene(seed, pan = (time) => 0.02 * time) {
  const random = new Random(seed);
  const [shapes, detail, tint] = [4, 24, 3].map((scale) => texture(random, scale));
  const [level, u, v] = [random.uniform(90, 150), random.uniform(100, 156), random.uniform(100, 156)];
  return (time) => {
    const offset = pan(time);
    return (x, y) => {
      const colour = 20 * tint(x + offset, y);
      return [level + 60 * shapes(x + offset, y) + 25 * detail(x + offset, y), u + colour, v - colour];
    };
  };
}

export const flat = (luma) => () => () => [luma, 128, 128];

/** Films in turn, with the times of the cuts between them. */
export function edit(film, until, ...rest) {
  if (until === undefined) return film;
  const later = edit(...rest);
  return (time) => (time < until - 1e-6 ? film(time) : later(time));
}

/** `second` shows over `first` by `share(time, x, y)`. */
export function mix(first, second, share) {
  return (time) => {
    const [a, b] = [first(time), second(time)];
    return (x, y) => {
      const amount = Math.min(1, Math.max(0, share(time, x, y)));
      if (amount === 0 || amount === 1) return (amount ? b : a)(x, y);
      const top = b(x, y);
      return a(x, y).map((value, i) => value + amount * (top[i] - value));
    };
  };
}

export const dissolve = (first, second, start, end) => mix(first, second, (time) => (time - start) / (end - start));

/** A picture as I420. It is drawn at half size, which is all that the detector's sketches keep. */
export function draw(picture) {
  const bytes = new Uint8ClampedArray(1.5 * WIDTH * HEIGHT);
  for (let row = 0, chroma = WIDTH * HEIGHT; row < HEIGHT; row += 2) {
    for (let column = 0; column < WIDTH; column += 2, chroma++) {
      const [y, u, v] = picture(column / WIDTH, row / HEIGHT);
      const at = row * WIDTH + column;
      bytes[at] = bytes[at + 1] = bytes[at + WIDTH] = bytes[at + WIDTH + 1] = y;
      bytes[chroma] = u;
      bytes[chroma + (WIDTH * HEIGHT) / 4] = v;
    }
  }
  return new Uint8Array(bytes.buffer);
}

export async function detect(film, settings) {
  const { seconds, rate = 25, wasm = newWasm(), backend = new WasmBackend(wasm) } = settings;
  const { times = Array.from({ length: Math.round(seconds * rate) }, (_, i) => i / rate) } = settings;
  const { damaged = () => false, flushes = () => false, onShot = () => {} } = settings;
  let now = 0;
  const detector = new ShotDetector(wasm, backend, settings, (shot) => onShot(shot, now));
  const thumbnail = { pointer: wasm.allocate(1.5 * WIDTH * HEIGHT), width: WIDTH, height: HEIGHT };
  for (const [index, time] of times.entries()) {
    now = time;
    wasm.u8(thumbnail.pointer, 1.5 * WIDTH * HEIGHT).set(draw(film(time)));
    detector.push(thumbnail, { time, index, damaged: damaged(time) });
    if (flushes(index)) detector.flush();
    await backend.backPressure();
  }
  detector.flush();
  await backend.drain();
  return detector.finish({ time: seconds, frames: times.length });
}
