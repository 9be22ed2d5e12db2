import { test } from "uvu";
import * as assert from "uvu/assert";
import { range } from "../../src/core/numbers.js";
import { PlaneReader } from "../../src/media/webcodecs/planes.js";
import { assertClose } from "../support/close.js";

const [WIDTH, HEIGHT] = [5, 3];
const PADDING = 4;

const COMPONENTS = { y: (x, y) => 20 + 10 * x + y, u: (x, y) => 100 + 5 * x + y, v: (x, y) => 200 - 5 * x - y };

/** Rows of a component that has one sample to every `across` by `down` pixels. */
const rowsOf = (component, across, down) =>
  range(Math.ceil(HEIGHT / down)).map((y) =>
    range(Math.ceil(WIDTH / across)).map((x) => component(x * across, y * down)),
  );

/** A stand-in for a VideoFrame, whose planes have padded rows. */
function picture(format, planes, Samples = Uint8Array) {
  const values = [];
  const layout = planes.map((rows) => {
    const offset = values.length * Samples.BYTES_PER_ELEMENT;
    for (const row of rows) values.push(...row, ...range(PADDING));
    return { offset, stride: (rows[0].length + PADDING) * Samples.BYTES_PER_ELEMENT };
  });
  const bytes = new Uint8Array(Samples.from(values).buffer);
  return {
    format,
    visibleRect: { width: WIDTH, height: HEIGHT },
    colorSpace: { fullRange: format === null },
    allocationSize: () => bytes.length,
    async copyTo(destination, options) {
      assert.is(options.format, format === null ? "RGBX" : undefined);
      destination.set(bytes);
      return layout;
    },
  };
}

// One reader for all, as a stream may change its format midway.
const reader = new PlaneReader();

async function read(decoded) {
  const { y, u, v, yStride = WIDTH, uvStride = 3, fullRange } = await reader.read(decoded);
  const rows = (plane, stride, width, height) =>
    range(height).map((row) => [...plane.subarray(row * stride, row * stride + width)]);
  assert.not(fullRange);
  return [rows(y, yStride, WIDTH, HEIGHT), rows(u, uvStride, 3, 2), rows(v, uvStride, 3, 2)];
}

const yuv = (across, down) => [
  rowsOf(COMPONENTS.y, 1, 1),
  rowsOf(COMPONENTS.u, across, down),
  rowsOf(COMPONENTS.v, across, down),
];

for (const [family, across, down] of [
  ["I420", 2, 2],
  ["I422", 2, 1],
  ["I444", 1, 1],
]) {
  for (const [suffix, extraBits] of [
    ["", 0],
    ["A", 0],
    ["P10", 2],
    ["AP10", 2],
    ["P12", 4],
  ]) {
    test(`${family}${suffix} becomes 8-bit 4:2:0`, async () => {
      const planes = yuv(across, down).map((rows) => rows.map((row) => row.map((value) => value << extraBits)));
      assert.equal(await read(picture(family + suffix, planes, extraBits ? Uint16Array : Uint8Array)), yuv(2, 2));
    });
  }
}

test("NV12's chroma is taken apart", async () => {
  const [y, u, v] = yuv(2, 2);
  const pairs = u.map((row, i) => row.flatMap((value, x) => [value, v[i][x]]));
  assert.equal(await read(picture("NV12", [y, pairs])), [y, u, v]);
});

for (const format of ["RGBA", "RGBX", "BGRA", "BGRX", null]) {
  test(`${format ?? "an unnamed format"} is converted by BT.709 to limited range`, async () => {
    const [red, green, blue] = [200, 120, 40];
    const pixel = format?.startsWith("B") ? [blue, green, red, 255] : [red, green, blue, 255];
    const planes = await read(picture(format, [range(HEIGHT).map(() => range(WIDTH).flatMap(() => pixel))]));
    const luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    const expected = [
      16 + (luma * 219) / 255,
      128 + ((blue - luma) * 224) / 255 / 1.8556,
      128 + ((red - luma) * 224) / 255 / 1.5748,
    ];
    for (const [i, rows] of planes.entries()) for (const value of rows.flat()) assertClose(value, expected[i], 1);
  });
}

test.run();
