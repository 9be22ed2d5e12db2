import { test } from "uvu";
import * as assert from "uvu/assert";
import { bundledFaceWeights } from "../../src/faces/bundled-weights.js";
import { FaceFinder } from "../../src/faces/finder.js";
import { loadFaceNetworks } from "../../src/faces/networks.js";
import { assertClose } from "../support/close.js";
import { newWasm } from "../support/wasm.js";
import { drawFaces, EYE, MOUTH, placed } from "./drawn-faces.js";

const wasm = newWasm();
const finder = new FaceFinder(wasm, await loadFaceNetworks(bundledFaceWeights));

const UPPER_LIP = 13;
const RIGHT_UPPER_EYELID = 386;

function assertFound(picture, detection, face) {
  const { presence, points, region } = finder.landmarks(picture, finder.landmarks(picture, detection.region).region);
  const pointAt = (index) => points.subarray(2 * index, 2 * index + 2);
  assert.ok(presence > 0.9, `presence is ${presence}`);
  assertClose(pointAt(UPPER_LIP), placed(face, MOUTH), 0.05 * face.size, "mouth");
  assertClose(pointAt(RIGHT_UPPER_EYELID), placed(face, EYE), 0.06 * face.size, "eye");
  assertClose(Math.atan2(region.sin, region.cos), face.angle ?? 0, 0.08, "angle");
}

const CASES = [
  ["a close-up", 640, 360, { x: 400, y: 170, size: 200 }],
  ["a face an eighth of the picture's height", 640, 360, { x: 130, y: 250, size: 45 }],
  ["a small face at the very top", 480, 270, { x: 440, y: 24, size: 40 }],
  ["a tilted head", 480, 360, { x: 200, y: 160, size: 140, angle: 0.45 }],
  ["a crop that the face fills", 224, 224, { x: 112, y: 112, size: 200 }],
  ["a face in a portrait picture", 360, 640, { x: 150, y: 220, size: 170 }],
  ["a face in a panorama", 1800, 360, { x: 1600, y: 170, size: 120 }],
  ["a face in black and white", 360, 288, { x: 170, y: 140, size: 120 }, { grey: true }],
];

for (const [name, width, height, face, options] of CASES) {
  test(`finds ${name} where it was drawn`, () => {
    const picture = drawFaces(wasm, width, height, [face], options);
    const detections = finder.detect(picture);
    assert.is(detections.length, 1);
    assertFound(picture, detections[0], face);
  });
}

test("finds each of several faces once, best first", () => {
  const faces = [100, 320, 530].map((x, i) => ({ x, y: 140 + 20 * i, size: 70 + 25 * i }));
  const picture = drawFaces(wasm, 640, 360, faces);
  const detections = finder.detect(picture);
  assert.is(detections.length, 3);
  assert.ok(detections[0].score >= detections[1].score && detections[1].score >= detections[2].score);
  for (const [i, found] of detections.toSorted((a, b) => a.box.x - b.box.x).entries())
    assertFound(picture, found, faces[i]);
});

test("finds nothing in an empty picture of any shape, nor outside it", () => {
  for (const [width, height] of [
    [640, 360],
    [2, 2],
    [4000, 2],
    [2, 4000],
  ]) {
    const picture = drawFaces(wasm, width, height, []);
    assert.equal(finder.detect(picture), []);
    for (const centreX of [1, -1e6]) {
      assert.ok(finder.landmarks(picture, { centreX, centreY: 1, size: 200, cos: 1, sin: 0 }).presence < 0.5);
    }
  }
});

test("gives the same answer whatever its memory held, and takes no more of it", () => {
  const picture = drawFaces(wasm, 480, 270, [{ x: 240, y: 130, size: 120 }]);
  const look = () => finder.detect(picture).map((found) => [found, finder.landmarks(picture, found.region)]);
  const first = look();
  const bytes = wasm.kernels.memory.buffer.byteLength;
  const free = wasm.scoped(() => wasm.allocate(0));
  wasm.u8(free, bytes - free).fill(0x7f);
  assert.equal(look(), first);
  assert.is(
    wasm.scoped(() => wasm.allocate(0)),
    free,
  );
});

test.run();
