import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { suite } from "uvu";
import * as assert from "uvu/assert";
import { folderWith } from "../support/command.js";
import { needing } from "../support/needs.js";
import { startMeteredWorker } from "../support/workerd.js";
import { DEMO } from "./support.js";

const test = suite("the example Worker");
const withFfmpeg = needing(test, "ffmpeg");
const MEMORY_LIMIT = 128e6;

test.before(async (context) => {
  context.worker = await startMeteredWorker();
});
test.after(({ worker }) => worker.dispose());

function converted(source, options) {
  const path = join(folderWith(), "clip.mp4");
  execFileSync("ffmpeg", ["-v", "error", "-stream_loop", "2", "-i", source, ...options.split(" "), path]);
  return path;
}

async function assertRefused(pending, status, code) {
  const response = await pending;
  assert.equal([response.status, (await response.json()).error.code], [status, code]);
}

test("what is not media gets 415, and what is not a POST 405", async ({ worker }) => {
  await assertRefused(worker.post("just some text"), 415, "NOT_MEDIA");
  await assertRefused(worker.post(""), 415, "INPUT_EMPTY");
  await assertRefused(worker.post(undefined, { method: "GET" }), 405, "METHOD_NOT_ALLOWED");
});

test("too large a body gets 413, whether or not it says its length", async ({ worker }) => {
  const body = new Uint8Array(32e6 + 1);
  await assertRefused(worker.post(body), 413, "LIMIT_EXCEEDED");
  await assertRefused(worker.post(new Blob([body]).stream(), { duplex: "half" }), 413, "LIMIT_EXCEEDED");
});

withFfmpeg("a minute of 720p and other uploads at once neither mix nor pass 128 MB", async ({ worker }) => {
  const large = converted(
    DEMO,
    "-t 26 -s 1280x720 -c:v libx264 -preset ultrafast -refs 4 -bf 3 -b:v 2.5M -minrate 2.5M -maxrate 2.5M -bufsize 5M -nal-hrd cbr",
  );
  const uploads = [
    converted(large, "-t 60 -c copy"),
    converted(DEMO, "-t 2 -c copy -movflags faststart"),
    converted(DEMO, "-t 3 -c copy"),
    converted(DEMO, "-t 4 -c copy -movflags faststart"),
  ].map((path) => readFileSync(path));
  const results = await Promise.all((await worker.postTogether(uploads)).map((response) => response.json()));
  assert.equal(
    results.map(({ media }) => Math.round(media.duration)),
    [60, 2, 3, 4],
  );
  assert.equal(
    results[0].shots.slice(0, 4).map(({ label }) => label),
    ["speech", "other", "narrated", "speech"],
  );
  const { wasm, javaScript } = worker.peak;
  assert.ok(wasm > 32e6 && javaScript > 32e6, "the decoder's memory and the upload's were both seen");
  assert.ok(wasm + javaScript < MEMORY_LIMIT, `${wasm} bytes of WASM and ${javaScript} of JavaScript`);
});

withFfmpeg("a picture too large for the memory gets 413", async ({ worker }) => {
  const upload = readFileSync(converted(DEMO, "-t 0.2 -s 2560x1440 -preset ultrafast"));
  await assertRefused(worker.post(upload), 413, "LIMIT_EXCEEDED");
});

test("an upload gets the same answer whatever came before it", async ({ worker }) => {
  const answerTo = async (body) => (await worker.post(body)).text();
  const demo = readFileSync(DEMO);
  const first = await answerTo(demo);
  assert.match(first, '"label":"speech"');
  assert.is.not(await answerTo(demo.subarray(0, demo.length / 3)), first);
  assert.is(await answerTo(demo), first);
});

test.run();
