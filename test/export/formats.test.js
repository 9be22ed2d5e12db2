import { parse as parseCsv } from "csv-parse/sync";
import fc from "fast-check";
import Timecode from "smpte-timecode";
import { test } from "uvu";
import * as assert from "uvu/assert";
import webvtt from "webvtt-parser";
import { filterResult, toCsv, toEdl, toJson, toOtio, toRttm, toVtt } from "../../src/export/index.js";
import { resultWithShots, storedResult } from "../support/results.js";

const file = (name = "news/evening.mp4", result = storedResult()) => ({ name, result });
const AWKWARD = '=SUM(1,2) "a" <b>&\n001  AX --> \u001b[31m;.mp4';

const csvRows = (scanned) => parseCsv(toCsv(scanned), { columns: true });
const edlPoints = (scanned) => [...toEdl(scanned).matchAll(/^\d{3,} .* C +(.*)$/gm)].map(([, all]) => all.split(" "));

function cues(scanned) {
  const parsed = new webvtt.WebVTTParser().parse(toVtt(scanned), "chapters");
  assert.equal(parsed.errors, []);
  return parsed.cues;
}

test("JSON is the result itself for one file, and names each of several", () => {
  assert.equal(JSON.parse(toJson(file())), storedResult());
  assert.equal(JSON.parse(toJson([file("a.mp4")])), [{ file: "a.mp4", result: storedResult() }]);
});

test("CSV has one header, and a row for each shot of each file", () => {
  const rows = csvRows([file(), file("b.mp4")]);
  assert.is(rows.length, 6);
  assert.equal(rows[4], {
    file: "b.mp4",
    start: "4.2",
    end: "9",
    duration: "4.8",
    startTimecode: "10:00:04:05",
    endTimecode: "10:00:09:00",
    startFrame: "105",
    endFrame: "225",
    label: "narrated",
    confidence: "0.8",
    speaker: "S2",
  });
});

test("a result without shots lists its turns", () => {
  const result = { ...storedResult(), shots: [] };
  result.media.video = null;
  const rows = csvRows(file("radio.wav", result));
  assert.equal(
    rows.map(({ start, speaker, startTimecode }) => [start, speaker, startTimecode]),
    [
      ["0.2", "S1", ""],
      ["4.3", "S2", ""],
    ],
  );
  assert.match(toEdl(file("radio.wav", result)), /^002 {2}AX +AA +C/m);
});

test("an EDL puts the chosen shots end to end, with their labels as locators", () => {
  const result = filterResult(storedResult(), { labels: ["speech", "other"] });
  assert.fixture(
    toEdl(file(undefined, result)),
    `TITLE: evening
FCM: NON-DROP FRAME

001  AX       AA/V  C        10:00:00:00 10:00:04:05 10:00:00:00 10:00:04:05
* FROM CLIP NAME: evening.mp4
* LOC: 10:00:00:00 GREEN   speech 98% S1

002  AX       AA/V  C        10:00:09:00 10:00:12:00 10:00:04:05 10:00:07:05
* FROM CLIP NAME: evening.mp4
* LOC: 10:00:04:05 BLUE    other 99% S2
`,
  );
});

test("every out point is the next in point, whatever the times", () => {
  const timing = fc.constantFrom(
    { numerator: 24000, denominator: 1001, startTimecode: "01:00:00:00" },
    { numerator: 30000, denominator: 1001, startTimecode: "00:59:58;10" },
    { numerator: 60000, denominator: 1001, startTimecode: "10:00:00;00" },
    { numerator: 50, denominator: 1 },
  );
  const times = fc.uniqueArray(fc.nat(900_000), { minLength: 3 }).map((all) => all.sort((a, b) => a - b));
  const tiles = (video, milliseconds) => {
    const seconds = milliseconds.map((time) => time / 1000);
    const events = edlPoints(file("a.mp4", resultWithShots(seconds, video)));
    const frame = (code) => Timecode(code, [video.numerator, video.denominator], code.includes(";")).frameCount;
    events.forEach(([sourceIn, sourceOut, recordIn, recordOut], i) => {
      assert.ok(frame(sourceOut) > frame(sourceIn));
      assert.is(frame(sourceOut) - frame(sourceIn), frame(recordOut) - frame(recordIn));
      if (i > 0) assert.equal([sourceIn, recordIn], [events[i - 1][1], events[i - 1][3]]);
    });
  };
  fc.assert(fc.property(timing, times, tiles), { seed: 2 });
});

test("an EDL of files at different rates counts them all at the first one's", () => {
  const fast = resultWithShots([0, 1.8], { numerator: 60000, denominator: 1001, startTimecode: "01:00:00;00" });
  assert.equal(edlPoints([file(), file("b.mp4", fast)])[3], [
    "01:00:00:00",
    "01:00:01:20",
    "10:00:12:00",
    "10:00:13:20",
  ]);
});

test("OpenTimelineIO has a clip for each shot, markers, and gaps where a file has no sound", () => {
  const silent = resultWithShots([0, 2]);
  silent.media.audio = null;
  const [video, audio] = JSON.parse(toOtio([file("a b#.mp4"), file("silent.mp4", silent)])).tracks.children;
  const ranges = (track) => track.children.map(({ source_range: r }) => [r.start_time.value, r.duration.value]);
  const expected = [
    [900000, 105],
    [900105, 120],
    [900225, 75],
    [0, 50],
  ];
  assert.equal(ranges(video), expected);
  assert.equal(ranges(audio), expected);
  assert.is(audio.children[3].OTIO_SCHEMA, "Gap.1");
  assert.is(video.children[1].markers[0].name, "narrated 80% S2");
  assert.is(audio.children[1].markers[0].marked_range.start_time.value, 900108);
  assert.is(video.children[0].media_references.DEFAULT_MEDIA.target_url, "a%20b%23.mp4");
});

test("RTTM has ten fields a turn, and an id of its own for each file", () => {
  const rows = toRttm([file("x/a b.mp4"), file("y/a b.mov")]).split("\n");
  assert.is(rows[0], "SPEAKER a_b 1 0.200 4.100 <NA> <NA> S1 <NA> <NA>");
  assert.is(rows[3], "SPEAKER a_b-2 1 4.300 7.300 <NA> <NA> S2 <NA> <NA>");
});

test("WebVTT chapters are valid, and several files follow one another", () => {
  const summary = ({ startTime, endTime, text }) => [startTime, endTime, text];
  assert.equal(summary(cues(file())[1]), [4.2, 9, "narrated 80% S2"]);
  assert.equal(summary(cues([file(), file("b.mp4")])[3]), [12, 16.2, "b.mp4: speech 98% S1"]);
});

test("names stay text in every format", () => {
  const staysText = (text) => {
    const result = storedResult();
    result.turns[0].speaker = text;
    const files = [file(text, result), file()];
    const rows = csvRows(files);
    assert.is(rows.length, 6);
    assert.not.match(rows[0].file, /^\s*[=+\-@]/);
    assert.not.match(rows[0].speaker, /^\s*[=+\-@]/);
    assert.is(toEdl(files).split("\n").length, toEdl([file(), file()]).split("\n").length);
    assert.is(toRttm(files).trim().split(/\s/).length, 40);
    assert.is(cues(files).length, 6);
    assert.not.match(toEdl(files) + toRttm(files) + toVtt(files) + toCsv(files), /[^\n\P{Cc}]/u);
  };
  fc.assert(fc.property(fc.string({ unit: "binary-ascii" }), staysText), { seed: 3, examples: [[AWKWARD], [" @x"]] });
});

test("the filter keeps shots by label, length and confidence, with what is heard in them", () => {
  const starts = (filter) => filterResult(storedResult(), filter).shots.map(({ start }) => start);
  assert.equal(starts({}), [0, 4.2, 9]);
  assert.equal(starts({ minLength: 4.8 }), [4.2]);
  assert.equal(starts({ minConfidence: 0.98, labels: ["speech", "narrated"] }), [0]);
  const { turns, speakerChanges, transitions } = filterResult(storedResult(), { labels: ["other"] });
  assert.equal(turns, [{ start: 9, end: 11.6, speaker: "S2", onScreen: false }]);
  assert.equal([speakerChanges.length, transitions.length], [0, 1]);
  assert.equal(csvRows(file("a.mp4", filterResult(storedResult(), { minLength: 6 }))), []);
});

test.run();
