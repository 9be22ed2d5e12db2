import { test } from "uvu";
import * as assert from "uvu/assert";
import { SKETCH_BYTES } from "../../assembly/shots/constants.js";
import { mean, range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { MEASURES } from "../../src/shots/change-meter.js";
import { CONTEXT, LAYER_SHAPES, runLayers, storeLayers } from "../../src/shots/network.js";
import { gradients } from "../../training/shots/fit-network.js";
import { assertClose } from "../support/close.js";
import { newWasm } from "../support/wasm.js";
import { dissolve, draw, flat, scene } from "./footage.js";

const wasm = newWasm();
const { kernels } = wasm;
const out = wasm.allocate(64);

function sketchOf(picture) {
  const pointer = wasm.allocate(SKETCH_BYTES);
  kernels.makeSketch(wasm.store(draw(picture)), pointer);
  return pointer;
}

function measure(kernel, ...sketches) {
  kernels[kernel](...sketches, out);
  return wasm.f32(out, 5).slice();
}

test("differences match plain arithmetic on the pictures", () => {
  const pictures = [scene(1)(0), scene(2)(0)];
  const [a, b] = pictures.map(draw);
  const gaps = range(a.length).map((i) => Math.abs(a[i] - b[i]));
  const luma = gaps.slice(0, 128 * 72);
  const centre = luma.filter((_, i) => i < 128 * 48 && i % 128 >= 32 && i % 128 < 96);
  const block = (n) => luma.filter((_, i) => Math.floor(i / 128 / 12) * 8 + ((i % 128) >> 4) === n);
  const typical = mean(range(48).map((n) => Math.sqrt(mean(block(n))))) ** 2;
  const measures = measure("measureDifference", ...pictures.map(sketchOf));
  assertClose(measures.subarray(0, 3), [mean(luma), typical, mean(centre)], 1e-3);
  assertClose(measures[3], 2 * mean(gaps.slice(128 * 72)), 0.5);
});

test("motion explains a pan under changed light, and not a cut", () => {
  const first = sketchOf(scene(1)(0));
  const panned = sketchOf(
    dissolve(
      scene(1, () => 3 / 32),
      flat(235),
      0,
      1,
    )(0.3),
  );
  const [unmoved, , byBlock, , moved] = measure("measureMotion", first, panned);
  assert.is(moved, 3);
  assert.ok(byBlock < unmoved / 5);
  assert.ok(measure("measureMotion", first, sketchOf(scene(2)(0)))[2] > 3 * byBlock);
});

test("the middle of a dissolve is the mean of its ends, and is neither of them", () => {
  const film = dissolve(
    scene(1, () => 0),
    scene(2, () => 0),
    0,
    1,
  );
  const [fromMean, fromEither, fromRange] = measure("measureBlend", ...[0, 0.5, 1].map((time) => sketchOf(film(time))));
  assert.ok(fromMean < 2 && fromEither > 10 && fromRange < 0.1);
});

test("the network's gradients match finite differences of its loss", () => {
  const random = new Random(1);
  const layers = storeLayers(
    wasm,
    LAYER_SHAPES.map(([inputs, outputs]) => new Float32Array((inputs + 1) * outputs).map(() => 0.1 * random.normal())),
  );
  const weightsOf = ({ pointer, inputs, outputs }) => wasm.f32(pointer, (inputs + 1) * outputs);
  const classes = new Uint8Array(2 * CONTEXT + 6).map(() => 1 + random.below(2));
  const measures = new Float32Array(classes.length * MEASURES).map(() => random.normal());
  const loss = () => {
    const odds = wasm.f32(runLayers(wasm, layers, wasm.store(measures), classes.length).at(-1), 12);
    const chances = range(6).map((i) => [Math.exp(odds[2 * i]), Math.exp(odds[2 * i + 1]), 1]);
    return 6 * mean(chances.map((p, i) => Math.log((p[0] + p[1] + 1) / p[classes[CONTEXT + i]])));
  };
  gradients(wasm, layers, { measures, classes }).forEach((gradient, i) => {
    for (const k of [random.below(gradient.length), random.below(gradient.length), gradient.length - 1]) {
      const before = loss();
      weightsOf(layers[i])[k] += 1e-3;
      assertClose((loss() - before) / 1e-3, gradient[k], 0.02, `layer ${i}`);
      weightsOf(layers[i])[k] -= 1e-3;
    }
  });
});

test.run();
