import { test } from "uvu";
import * as assert from "uvu/assert";
import { range } from "../../src/core/numbers.js";
import { bundledFaceWeights } from "../../src/faces/bundled-weights.js";
import { loadFaceNetworks } from "../../src/faces/networks.js";
import { FaceTracker } from "../../src/faces/tracker.js";
import { warp } from "../../src/faces/warp.js";
import { assertClose } from "../support/close.js";
import { newWasm } from "../support/wasm.js";
import { drawFaces, MOUTH, placed } from "./drawn-faces.js";

const networks = await loadFaceNetworks(bundledFaceWeights);

/** The sightings on each frame, given the faces to draw on it. */
function follow(scenes, forgetAt) {
  const wasm = newWasm();
  const tracker = new FaceTracker(wasm, networks);
  const thumbnail = { pointer: wasm.allocate(128 * 108), width: 128, height: 72 };
  return scenes.map((faces, frame) => {
    const picture = drawFaces(wasm, 256, 144, faces);
    warp(wasm, picture, thumbnail, { left: 0, top: 0, stepX: 2, stepY: 0 });
    if (frame === forgetAt) tracker.forget();
    return tracker.push(picture, thumbnail, frame / 25);
  });
}

test("the pose stays on the mouth of a face that moves, grows and tilts", () => {
  const faces = range(30).map((i) => ({
    x: 90 + 2 * i,
    y: 70 + 5 * Math.sin(i / 4),
    size: 64 + i / 2,
    angle: i / 150,
  }));
  const sightings = follow(faces.map((face) => [face]));
  for (const [i, [{ id, pose, continuous }]] of sightings.entries()) {
    assert.equal([id, continuous], [0, i > 0]);
    assertClose([pose.x, pose.y], placed(faces[i], MOUTH), 3, `frame ${i}`);
  }
});

test("at a cut, one face ends and another is found at once", () => {
  const sightings = follow(range(20).map((i) => [{ x: i < 10 ? 60 : 190, y: 70, size: i < 10 ? 70 : 90 }]));
  assert.equal(
    sightings.map((found) => found.map(({ id }) => id).join()),
    range(20).map((i) => (i < 10 ? "0" : "1")),
  );
});

test("after forgetting, it sees what a new tracker would", () => {
  const scenes = range(12).map((i) => [{ x: 100 + 3 * i, y: 70, size: 80 }]);
  const withoutIds = (sightings) => sightings.map((found) => found.map((sighting) => ({ ...sighting, id: 0 })));
  const again = follow([...scenes, ...scenes], scenes.length).slice(scenes.length);
  assert.equal(withoutIds(again), withoutIds(follow(scenes)));
});

test.run();
