import { pictureBytes } from "../../src/kernels/pixel-backend.js";

const BACKGROUND = [90, 150, 112];
const SKIN = [170, 110, 150];
const DARK = [40, 124, 134];

export const EYE = { x: 0.17, y: -0.12 };
export const MOUTH = { x: 0, y: 0.25 };

/** Ellipses from back to front: the centre and radii in face heights, then Y, U and V. Each has a mirror image. */
const PARTS = [
  [0, 0.95, 0.85, 0.35, [50, 140, 120]],
  [0, 0.5, 0.2, 0.2, [140, 110, 150]],
  [0, -0.2, 0.42, 0.45, DARK],
  [0, 0, 0.37, 0.5, SKIN],
  [EYE.x, -0.21, 0.1, 0.018, DARK],
  [EYE.x, EYE.y, 0.08, 0.035, [220, 128, 128]],
  [EYE.x, EYE.y, 0.034, 0.034, DARK],
  [0, 0.1, 0.08, 0.03, [135, 110, 152]],
  [0.04, 0.11, 0.02, 0.012, DARK],
  [MOUTH.x, MOUTH.y, 0.14, 0.05, [110, 118, 175]],
  [MOUTH.x, MOUTH.y, 0.12, 0.012, DARK],
].reverse();

/** Where a point of the face, given in face heights, lies in the picture. */
export function placed({ x, y, size, angle = 0 }, point) {
  const [cos, sin] = [size * Math.cos(angle), size * Math.sin(angle)];
  return [x + point.x * cos - point.y * sin, y + point.x * sin + point.y * cos];
}

function colourAt(faces, pictureX, pictureY) {
  for (const { x, y, size, angle = 0 } of faces) {
    const [across, down] = placed({ x: 0, y: 0, size: 1 / size, angle: -angle }, { x: pictureX - x, y: pictureY - y });
    const part = PARTS.find(([cx, cy, rx, ry]) => ((Math.abs(across) - cx) / rx) ** 2 + ((down - cy) / ry) ** 2 < 1);
    if (part) return part[4];
  }
  return BACKGROUND;
}

/** An I420 picture in WASM memory. Each face is `{ x, y, size, angle }`: its centre, its height, and radians clockwise. */
export function drawFaces(wasm, width, height, faces, { grey = false } = {}) {
  const bytes = new Uint8Array(pictureBytes({ width, height })).fill(128);
  let at = 0;
  for (const [plane, step] of (grey ? [1] : [1, 2, 2]).entries()) {
    for (let y = step / 2; y < height; y += step) {
      for (let x = step / 2; x < width; x += step) bytes[at++] = colourAt(faces, x, y)[plane];
    }
  }
  return { pointer: wasm.store(bytes), width, height };
}
