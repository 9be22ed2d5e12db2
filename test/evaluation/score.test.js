import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseStored } from "../../src/core/stored-json.js";
import { checkLabelsFit, LABEL_FILE } from "../../src/evaluation/label-file.js";
import { scoreClips } from "../../src/evaluation/score.js";
import { rates } from "../../src/evaluation/tally.js";

const cut = (time, more) => ({ kind: "cut", start: time, end: time, ...more });
const shot = (start, end, label) => ({ start, end, label });
const parse = (labels) => parseStored(JSON.stringify(labels), LABEL_FILE);

test("a transition is found once, within its slack, unless optional or ignored", () => {
  const transitions = [
    cut(1),
    cut(2),
    cut(3),
    { kind: "gradual", start: 5, end: 6 },
    cut(8, { optional: true }),
    cut(11),
  ];
  const labels = { transitions, ignore: [{ start: 10, end: 12 }] };
  const scores = scoreClips([
    { labels, result: { transitions: [1, 1.04, 2.08, 3.1, 6.2, 8, 10.5].map((time) => cut(time)) } },
  ]);
  assert.equal(scores.transitions, { hits: 3, misses: 1, falseAlarms: 2 });
  assert.equal([rates(scores.exactCuts).recall, rates(scores.gradual).recall], [0.5, 1]);
  assert.equal(rates(scores.transitions), { precision: 0.6, recall: 0.75, f1: 2 / 3 });
});

test("a speaker change may lie anywhere in the pause, and is optional beside a short turn", () => {
  const turns = [
    [0, 2, "a"],
    [2.2, 4, "a"],
    [7, 10, "b"],
    [10, 10.5, "a"],
  ].map(([start, end, speaker]) => ({ start, end, speaker }));
  const scored = (...times) =>
    scoreClips([{ labels: { turns }, result: { speakerChanges: times.map((time) => ({ time })) } }]).speakerChanges;
  assert.equal(scored(5.5, 10), { hits: 1, misses: 0, falseAlarms: 0 });
  assert.equal(scored(2.1), { hits: 0, misses: 1, falseAlarms: 1 });
});

test("a shot takes the label that covers most of it", () => {
  const labels = {
    shots: [shot(0, 4, "speech"), shot(4, 8, "narrated"), shot(8, 12, "narrated"), shot(12, 14, "unsure")],
  };
  const scores = scoreClips([{ labels, result: { shots: [shot(0, 7, "speech"), shot(7, 14, "other")] } }]);
  assert.equal(
    [scores.speechShots, scores.narratedShots],
    [
      { hits: 1, misses: 0, falseAlarms: 1 },
      { hits: 0, misses: 2, falseAlarms: 0 },
    ],
  );
  assert.is(rates(scores.narratedRejected).recall, 0.5);
});

test("labels read the same with a byte-order mark, CRLF, notes and reordered keys", () => {
  const saved = '\uFEFF{\r\n"by": "us",\r\n"shots": [{"note": "", "label": "speech", "end": 2, "start": 0}]\r\n}\r\n';
  assert.equal(parseStored(saved, LABEL_FILE).shots, [shot(0, 2, "speech")]);
});

test("a mistake in labels names its entry", () => {
  assert.throws(() => parse({ shots: [shot(0, 2, "speech"), shot(2, 3, "naratted")] }), /shots\[1\]\.label/);
  assert.throws(() => parse({ shots: [shot(3, 2, "speech")] }), /shots\[0\]: its end is before its start/);
  assert.throws(
    () => parse({ shots: [shot(0, 5, "speech"), shot(4, 6, "other")] }),
    /shots\[1\]: it overlaps shots\[0\]/,
  );
  assert.throws(() => parse({ turns: [{ start: "0:03", end: 5, speaker: "a" }] }), /turns\[0\]\.start/);
  assert.throws(() => parse({ cuts: [] }), /none of transitions, shots, turns/);
  assert.throws(() => parse({ Shot: [], turns: [] }), /Shot: did you mean "shots"/);
  assert.throws(() => parse({ version: 2, shots: [] }), /version 2/);
  assert.throws(() => checkLabelsFit({ shots: [shot(0, 250, "speech")] }, 10), /shots\[0\] lies past the clip's end/);
});

test.run();
