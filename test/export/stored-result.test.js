import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseStored } from "../../src/core/stored-json.js";
import { FORMATS, parseResult, resultJsonSchema } from "../../src/export/index.js";
import { STORED_RESULT } from "../../src/export/stored-result.js";
import { STORED_PATH, storedResult } from "../support/results.js";

const text = readFileSync(STORED_PATH, "utf8");

function changed(change) {
  const result = storedResult();
  change(result);
  return JSON.stringify(result);
}

function assertRefused(input, code, message) {
  assert.throws(
    () => parseResult(input),
    (error) => error.code === code && message.test(error.message) && !error.message.includes("\n"),
  );
}

test("a stored version-1 result always opens", () => {
  assert.equal(parseResult(text), storedResult());
});

test("a byte-order mark, CRLF and reordered keys read the same", () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const saved = `\uFEFF${JSON.stringify(storedResult(), reversed, "\t").replaceAll("\n", "\r\n")}`;
  assert.is(JSON.stringify(parseResult(saved)), JSON.stringify(parseResult(text)));
});

test("a newer version, a wrong shape and broken text are refused by name", () => {
  assertRefused('{"version": 2}', "UNSUPPORTED_VERSION", /version 2/);
  assertRefused(text.replace('"narrated"', '"voice"'), "INVALID_FILE", /shots\[1\]\.label/);
  assertRefused(
    changed((result) => Object.assign(result.turns[1], { end: 1 })),
    "INVALID_FILE",
    /turns\[1\]: it ends before it starts/,
  );
  assertRefused("null", "INVALID_FILE", /expected object/);
  assertRefused("a\nb", "INVALID_FILE", /not JSON/);
  assert.throws(
    () => parseStored(text, { ...STORED_RESULT, maxLength: 100 }),
    (error) => error.code === "LIMIT_EXCEEDED",
  );
});

test("whatever opens can be exported", () => {
  const values = [...text.matchAll(/(?<=": )[^[{,\n]+/g)];
  const replacement = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.double(), fc.integer({ min: -5, max: 500 }));
  const opensOrIsRefused = ({ index, 0: old }, value) => {
    let result;
    try {
      result = parseResult(text.slice(0, index) + JSON.stringify(value) + text.slice(index + old.length));
    } catch (error) {
      return assert.is(error.name, "SpeechshotError");
    }
    for (const { write } of Object.values(FORMATS)) {
      assert.not.match(write({ name: "a.mp4", result }), /\b(NaN|undefined)\b/);
    }
  };
  fc.assert(fc.property(fc.constantFrom(...values), replacement, opensOrIsRefused), { seed: 4, numRuns: 400 });
});

test("the JSON Schema accepts the stored result and refuses a wrong one", () => {
  const validate = new Ajv().compile(resultJsonSchema());
  assert.ok(validate(storedResult()));
  assert.not.ok(validate(JSON.parse(changed((result) => delete result.shots[0].start))));
});

test.run();
