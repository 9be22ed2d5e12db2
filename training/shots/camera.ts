import { range } from "../../src/core/numbers.js";
import type { Random } from "../../src/core/random.js";
import { blend, type Canvas, ease, newCanvas, PLANES, planesOf } from "./canvas.js";

export const FOOTAGE_WIDTH = 256;
export const FOOTAGE_HEIGHT = 144;
const FOOTAGE_PLANES = planesOf(FOOTAGE_WIDTH, FOOTAGE_HEIGHT);
const MOST_EXPOSURES = 6;

/** What part of the footage is seen: its centre and size, in fractions. A negative size mirrors it. */
export interface Framing {
  x: number;
  y: number;
  size: number;
}

export type CameraPath = (time: number) => Framing;

/** Beyond its edges, footage continues as its mirror image. */
function reflect(position: number, length: number): number {
  const pixel = Math.floor(Math.abs(position) * length) % (2 * length);
  return pixel < length ? pixel : 2 * length - 1 - pixel;
}

const columns = new Int32Array(PLANES[0].width);

export function photograph(footage: Uint8Array, { x, y, size }: Framing, canvas: Canvas): void {
  for (let plane = 0; plane < PLANES.length; plane++) {
    const { offset, width, height } = PLANES[plane];
    const from = FOOTAGE_PLANES[plane];
    for (let i = 0; i < width; i++) columns[i] = reflect(x + size * ((i + 0.5) / width - 0.5), from.width);
    for (let row = 0, at = offset; row < height; row++) {
      const start = from.offset + from.width * reflect(y + Math.abs(size) * ((row + 0.5) / height - 0.5), from.height);
      for (let i = 0; i < width; i++) canvas[at++] = footage[start + columns[i]];
    }
  }
}

const exposure = newCanvas();

/** A picture blurred by the camera's motion while the shutter is open, and by a lens `defocus` out of focus. */
export function expose(footage: Uint8Array, open: Framing, shut: Framing, defocus: number, canvas: Canvas): void {
  const travel = Math.abs(shut.x - open.x) + Math.abs(shut.y - open.y) + Math.abs(shut.size - open.size) / 2;
  const count = Math.min(MOST_EXPOSURES, 1 + Math.floor((travel / Math.abs(open.size) + 8 * defocus) * 70));
  for (let i = 0; i < count; i++) {
    const between = (key: keyof Framing) => open[key] + ((shut[key] - open[key]) * i) / count;
    const angle = (2 * Math.PI * i) / count;
    const [x, y] = [between("x") + defocus * Math.cos(angle), between("y") + 1.7 * defocus * Math.sin(angle)];
    photograph(footage, { x, y, size: between("size") }, i === 0 ? canvas : exposure);
    if (i > 0) blend(canvas, exposure, 1 / (i + 1));
  }
}

/** A smooth random wobble of about unit size. */
export function wobble(random: Random, topHertz: number): (time: number) => number {
  const waves = range(4).map(() => ({ hertz: random.uniform(0.1, topHertz), phase: random.uniform(0, 7) }));
  return (time) =>
    waves.reduce((total, w) => total + Math.sin(2 * Math.PI * w.hertz * time + w.phase) / (1 + w.hertz), 0);
}

/** The path with a few small, instant changes of framing, as a stabiliser or a face tracker makes. */
export function jolted(random: Random, path: CameraPath, seconds: number): CameraPath {
  const jolts = range(random.pick([1, 1, 2, 5])).map(() => {
    const nudge = (most: number) => most * random.uniform(-1, 1) * random.pick([0, 0.4, 1]);
    return { at: random.uniform(0, seconds), x: nudge(0.04), y: nudge(0.06), zoom: nudge(0.05) };
  });
  return (time) =>
    jolts
      .filter(({ at }) => at <= time)
      .reduce(
        ({ x, y, size }, jolt) => ({ x: x + size * jolt.x, y: y + size * jolt.y, size: size * (1 + jolt.zoom) }),
        path(time),
      );
}

/** A camera on an interviewee: locked off, or held as still as hands can. */
export function steadyPath(random: Random, home: Framing): CameraPath {
  const shake = random.pick([0, 0, 0.004]) * home.size;
  const [shakeX, shakeY] = range(2).map(() => wobble(random, 1.5));
  return (time) => ({ ...home, x: home.x + shake * shakeX(time), y: home.y + shake * shakeY(time) });
}

/** A tripod, a slow move or a hand-held camera, perhaps with one violent pan, zoom or bump within `seconds`. */
export function randomPath(random: Random, home: Framing, seconds: number, hectic: boolean): CameraPath {
  const speed = random.pick(hectic ? [0.15, 0.35, 0.7, 1.2] : [0, 0, 0, 0.03, 0.1, 0.35]);
  const [across, down, zoom] = [speed * random.normal(), 0.4 * speed * random.normal(), 0.4 * speed * random.normal()];
  const shake = random.pick(hectic ? [0.015, 0.05, 0.1] : [0, 0, 0, 0.004, 0.015, 0.05]);
  const [shakeX, shakeY] = range(2).map(() => wobble(random, random.pick([1.5, 5])));
  const kind = random.pick(["none", "none", "none", "none", "none", "none", "pan", "pan", "tilt", "zoom", "bump"]);
  const length = kind === "bump" ? random.uniform(0.04, 0.2) : random.uniform(0.3, 1.3);
  const start = random.uniform(-0.2, seconds - length / 2);
  const reach = random.pick([-1, 1]) * random.uniform(0.2, 1);
  const lurch = {
    x: reach * ({ pan: 2.2 * Math.min(1, length + 0.2), tilt: 0.1, bump: 0.08 }[kind] ?? 0),
    y: reach * ({ pan: 0.2 * random.normal(), tilt: 1, bump: 0.08 * random.normal() }[kind] ?? 0),
    zoom: kind === "zoom" ? 0.8 * reach : 0,
  };
  return (time) => {
    const done = ease((time - start) / length);
    const scale = Math.abs(home.size);
    return {
      x: home.x + scale * (across * time + shake * shakeX(time) + lurch.x * done),
      y: home.y + scale * (down * time + shake * shakeY(time) + lurch.y * done),
      size: home.size * Math.exp(0.6 * Math.sin((zoom * time) / 0.6) + lurch.zoom * done),
    };
  };
}
