import { test } from "uvu";
import * as assert from "uvu/assert";
import { argMax, range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { fitLogistic } from "../../src/learning/fit-logistic.js";
import { fitSpeakers } from "../../src/speakers/fit.js";
import { speakerModelSchema } from "../../src/speakers/model-schema.js";
import { Voices } from "../../src/speakers/voices.js";
import { featuresOf, wasm } from "../audio/signals.js";
import { assertClose } from "../support/close.js";
import { ALL, conversation, model } from "./talk.js";

test("logistic regression recovers the weights that made its examples, from a prior that is far off", () => {
  const random = new Random(1);
  const examples = range(8000).map(() => {
    const features = [random.normal(), random.uniform()];
    return { features, positive: random.chance(1 / (1 + Math.exp(-(2 * features[0] - 3 * features[1] + 1)))) };
  });
  assertClose(fitLogistic(wasm, examples, [-8, 10, 5], 0.01), [2, -3, 1], 0.25);
});

test("labelled clips teach where changes lie about cuts, and that voices which sound alike differ", () => {
  const clipOf = (seed) => {
    const random = new Random(seed);
    const starts = range(9).map(() => random.pick([0, 6.1, 9]));
    const { samples, turns } = conversation(...starts.flatMap((start) => [["reporter", start, start + 2.5], 0.7]));
    for (const [i, turn] of turns.entries()) turn.speaker = `twin ${i % 2}`;
    const picture = { transitions: turns.slice(1).map(({ start }) => start + 1), lips: null };
    return { features: featuresOf({ samples }), picture, turns };
  };
  const fitted = speakerModelSchema.parse(fitSpeakers(wasm, range(4).map(clipOf), model));
  const { features, picture } = clipOf(9);
  const count = (using) => new Voices(wasm, features, using).findSpeakers(ALL, picture).changes.length;
  assert.ok(count(model) < 3);
  assert.ok(count(fitted) >= 5 && count(fitted) <= 8);
  assert.is(argMax(fitted.offsets), 8 - 2);
});

test("no labelled clip leaves the model as it was", () => {
  assert.equal(fitSpeakers(wasm, [], model), model);
});

test("the schema takes the shipped model, and refuses parts of the wrong size", () => {
  assert.equal(speakerModelSchema.parse(model), model);
  for (const part of Object.keys(model)) {
    assert.not(speakerModelSchema.safeParse({ ...model, [part]: model[part].slice(1) }).success, part);
  }
});

test.run();
