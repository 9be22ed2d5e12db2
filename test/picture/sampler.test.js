import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Random } from "../../src/core/random.js";
import { warp } from "../../src/faces/warp.js";
import { pictureBytes } from "../../src/kernels/pixel-backend.js";
import { canonicalSize, nearestPixels } from "../../src/picture/geometry.js";
import { PictureSampler } from "../../src/picture/sampler.js";
import { assertClose } from "../support/close.js";
import { newWasm } from "../support/wasm.js";

const wasm = newWasm();
const sampler = new PictureSampler(wasm);
const bytesOf = (picture) => Buffer.from(wasm.u8(picture.pointer, pictureBytes(picture)));
const half = (side) => Math.ceil(side / 2);

function noiseFrame({ width, height, padding = 0, ...rest }) {
  const random = new Random(width + height);
  const [yStride, uvStride] = [width + padding, half(width) + padding];
  const [y, u, v] = [yStride * height, uvStride * half(height), uvStride * half(height)].map((length) =>
    new Uint8Array(length).map(() => random.below(256)),
  );
  return { time: 0, width, height, y, u, v, yStride, uvStride, ...rest };
}

// The reference works on planes as functions of x and y.
const turned = ({ width, height, at }) => ({ width: height, height: width, at: (x, y) => at(y, height - 1 - x) });
const mirrored = (plane) => ({ ...plane, at: (x, y) => plane.at(plane.width - 1 - x, y) });

function resized(plane, width, height) {
  const [columns, rows] = [nearestPixels(plane.width, width), nearestPixels(plane.height, height)];
  return { width, height, at: (x, y) => plane.at(columns[x], rows[y]) };
}

function reference(frame, sizes) {
  const planes = [frame.y, frame.u, frame.v].map((bytes, index) => {
    const [side, stride] = index === 0 ? [(length) => length, frame.yStride] : [half, frame.uvStride];
    let plane = { width: side(frame.width), height: side(frame.height), at: (x, y) => bytes[y * stride + x] };
    for (let degrees = 0; degrees < frame.rotation; degrees += 90) plane = turned(plane);
    if (frame.flip) plane = mirrored(plane);
    for (const size of sizes) plane = resized(plane, side(size.width), side(size.height));
    const { width, height, at } = plane;
    return new Uint8Array(width * height).map((_, i) => at(i % width, Math.floor(i / width)));
  });
  return Buffer.concat(planes);
}

test("common formats shrink by a whole step, upright and with square pixels", () => {
  for (const [geometry, width, height] of [
    [{ width: 480, height: 270 }, 480, 270],
    [{ width: 1280, height: 720 }, 640, 360],
    [{ width: 3840, height: 2160 }, 640, 360],
    [{ width: 1920, height: 1080, rotation: 90 }, 360, 640],
    [{ width: 1440, height: 1080, pixelAspect: 4 / 3 }, 640, 360],
    [{ width: 720, height: 576, pixelAspect: 64 / 45 }, 1024, 576],
    [{ width: 321, height: 1 }, 320, 2],
  ]) {
    assert.equal(canonicalSize(geometry), { width, height });
  }
});

test("each pixel is the one under its centre", () => {
  assert.equal([...nearestPixels(8, 4)], [1, 3, 5, 7]);
  assert.equal([...nearestPixels(9, 3)], [1, 4, 7]);
  assert.equal([...nearestPixels(2, 4)], [0, 0, 1, 1]);
});

test("any geometry matches the plain reference, and a canonical frame gives the same again", () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 70 }), fc.integer({ min: 700, max: 1300 }));
  const geometry = fc.record({
    width: side,
    height: side,
    padding: fc.constantFrom(0, 5, 2048),
    rotation: fc.constantFrom(0, 90, 180, 270),
    flip: fc.boolean(),
    pixelAspect: fc.constantFrom(1, 4 / 3, 10 / 11),
  });
  const property = fc.property(geometry, (shape) => {
    const frame = noiseFrame(shape);
    const size = canonicalSize(frame);
    const [picture, thumbnail] = [bytesOf(sampler.picture(frame).whole()), bytesOf(sampler.thumbnail(frame))];
    assert.ok(picture.equals(reference(frame, [size])), "picture");
    assert.ok(thumbnail.equals(reference(frame, [size, { width: 128, height: 72 }])), "thumbnail");
    const luma = size.width * size.height;
    const canonical = { time: 0, ...size, y: picture, u: picture.subarray(luma), v: picture.subarray(luma * 1.25) };
    assert.ok(bytesOf(sampler.picture(canonical).whole()).equals(picture), "picture again");
    assert.ok(bytesOf(sampler.thumbnail(canonical)).equals(thumbnail), "thumbnail again");
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a warp samples every row that it reads, inside the picture and beyond its edges", () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const placement = fc.record({
    left: between(-20, 90),
    top: between(-90, 150),
    stepX: between(-2, 2),
    stepY: between(-2, 2),
  });
  const shape = fc.record({
    rotation: fc.constantFrom(0, 90, 180),
    padding: fc.constantFrom(0, 2048),
    fullRange: fc.boolean(),
  });
  const patch = { pointer: wasm.allocate(16 * 18), width: 16, height: 12 };
  const warped = (picture, placements) =>
    placements.map((placed) => {
      warp(wasm, picture, patch, placed);
      return bytesOf(patch).toString("hex");
    });
  const property = fc.property(shape, fc.array(placement, { minLength: 1, maxLength: 3 }), (rest, placements) => {
    const frame = noiseFrame({ width: 70, height: 98, ...rest });
    const whole = sampler.picture(frame).whole();
    const expected = warped(whole, placements);
    wasm.u8(whole.pointer, pictureBytes(whole)).fill(0);
    assert.equal(warped(sampler.picture(frame), placements), expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("full range becomes limited range", () => {
  const frame = noiseFrame({ width: 54, height: 38, fullRange: true });
  const narrowed = (plane, span) => Array.from(plane, (value) => 16 + (value * span) / 255);
  const expected = [...narrowed(frame.y, 219), ...narrowed(frame.u, 224), ...narrowed(frame.v, 224)];
  assertClose(bytesOf(sampler.picture(frame).whole()), expected, 0.51);
});

test.run();
