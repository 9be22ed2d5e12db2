import fc from "fast-check";
import { parse } from "parse5";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { toHtml } from "../../src/export/html.js";
import { shortTime } from "../../src/view/words.js";
import { storedResult } from "../support/results.js";

const PICTURE = "data:image/jpeg;base64,AAAA";

const descendants = (node) => [node, ...(node.childNodes ?? []).flatMap(descendants)];
const elementsOf = (scanned) => descendants(parse(toHtml(scanned))).filter((node) => node.tagName);
const attribute = (element, name) => element.attrs.find((attr) => attr.name === name)?.value;
const withClass = (elements, name) =>
  elements.filter((element) => attribute(element, "class")?.split(" ").includes(name));
const textOf = (element) =>
  descendants(element)
    .map((node) => node.value ?? "")
    .join("");

test("each shot has a card with its verdict, and its place on the timeline", () => {
  const result = storedResult();
  const elements = elementsOf({ name: "news.mp4", result });
  const cards = withClass(elements, "card").map(textOf);
  assert.is(cards.length, 3);
  assert.match(cards[0], /Speech \d+%.*lips match the voice \(sync \d+%/s);
  assert.match(cards[2], /Other/);
  assert.equal(
    withClass(elements, "clip").map((clip) => Math.round(Number.parseFloat(attribute(clip, "x")))),
    result.shots.map((shot) => Math.round((100 * shot.start) / result.media.duration)),
  );
  assert.is(withClass(elements, "turn").length, result.turns.length);
});

test("the page refers to nothing outside itself, and holds each thumbnail once", () => {
  const thumbnails = [PICTURE, "https://example.com/a.jpg", null];
  const links = elementsOf({ name: "a", result: storedResult(), thumbnails })
    .map((element) => attribute(element, "href") ?? attribute(element, "src"))
    .filter((link) => link && !link.startsWith("#"));
  assert.equal(links, [PICTURE]);
});

test("files in one report keep their own ids", () => {
  const file = { name: "a", result: storedResult(), thumbnails: [PICTURE] };
  const idsOf = (scanned) => elementsOf(scanned).flatMap((element) => attribute(element, "id") ?? []);
  assert.ok(idsOf(file).length > file.result.shots.length);
  assert.is(new Set(idsOf([file, file])).size, 2 * idsOf(file).length);
});

test("the report of one file does not show its folder", () => {
  const page = toHtml({ name: "/home/me/embargoed/news.mp4", result: storedResult() });
  assert.match(page, "<h1>news.mp4</h1>");
  assert.not.match(page, "embargoed");
});

test("no name, speaker or message changes the page's structure", () => {
  const structure = (text) => {
    const result = storedResult();
    result.warnings = [{ code: "DAMAGED", message: text }];
    for (const turn of result.turns) turn.speaker += text;
    return elementsOf({ name: text, result, thumbnails: [PICTURE + text] }).map(({ tagName, attrs }) => [
      tagName,
      attrs.map(({ name }) => name),
    ]);
  };
  const pieces = fc.constantFrom("<b>", "</title>", "</style>", '"', "'", " x=", "&lt;", "<!--", ">", "é");
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (text) => assert.equal(structure(text), structure("plain"))),
    { seed: 1, numRuns: 50 },
  );
});

test("times are as short as they can be", () => {
  assert.equal(
    [0, 65.24, 600, 3600, 36000].map((time) => shortTime(time)),
    ["0:00.0", "1:05.2", "10:00.0", "1:00:00.0", "10:00:00.0"],
  );
});

test.run();
