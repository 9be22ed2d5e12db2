import { suite } from "uvu";
import * as assert from "uvu/assert";
import { needingChromium, STRICT_POLICY } from "../support/browser.js";
import { DEMO, scanInPage, siteWith, withChromium } from "./support.js";

const test = suite("scan in a browser");
const { openFolder } = withChromium(test);
const inChromium = needingChromium(test);
const site = siteWith({ "text.mp4": "no video here", "empty.mp4": "" });
const SHORT = { only: "shots", end: 8 };

inChromium("it runs in a worker under a strict policy, and fetches the face weights only for faces", async () => {
  const { page, url, requests, workers, errors } = await openFolder(site);
  const fetchedWeights = () => requests.some((request) => request.includes("face-weights"));
  assert.is((await scanInPage(page, DEMO, SHORT)).shots.length, 2);
  assert.not(fetchedWeights());
  assert.is((await scanInPage(page, DEMO, { end: 6 })).shots[0].faces.length, 1);
  assert.ok(fetchedWeights());
  assert.equal(workers, [`${url}dist/worker.js`, `${url}dist/worker.js`]);
  assert.equal(
    requests.filter((request) => !request.startsWith(url)),
    [],
  );
  assert.equal(errors, []);
  assert.not(await page.evaluate("crossOriginIsolated"));
});

inChromium("progress, events and what ran reach the page", async () => {
  const { page } = await openFolder(site);
  const { fractions, events, ran } = await page.evaluate(async () => {
    const seen = { fractions: [], events: [], ran: [] };
    await speechshot.scan(await fetch("demo.mp4"), {
      only: "shots",
      onProgress: ({ fraction }) => seen.fractions.push(fraction),
      onEvent: ({ shot }) => seen.events.push([shot.startFrame, seen.fractions.at(-1)]),
      onRunInfo: (info) => seen.ran.push(info),
    });
    return seen;
  });
  assert.equal(
    fractions,
    fractions.toSorted((a, b) => a - b),
  );
  assert.is(fractions.at(-1), 1);
  assert.ok(events[0][0] === 0 && events[0][1] < 0.6, "the first shot comes long before the end");
  assert.equal(ran, [{ backend: "wasm", decoder: "WebCodecs" }]);
});

inChromium("every kind of input gives the same result, also when scanned at once", async () => {
  const { page } = await openFolder(site);
  const results = await page.evaluate(
    async (options) => {
      const blob = await (await fetch("demo.mp4")).blob();
      const bytes = new Uint8Array(await blob.arrayBuffer());
      const chunks = [bytes.subarray(0, 999), bytes.subarray(999)];
      const iterable = { [Symbol.asyncIterator]: () => chunks.values() };
      const inputs = [blob, bytes, bytes.buffer, new Response(blob), blob.stream(), iterable];
      return Promise.all(inputs.map((input) => speechshot.scan(input, options).then(JSON.stringify)));
    },
    { only: "shots", end: 1 },
  );
  assert.is(JSON.parse(results[0]).media.video.frames, 25);
  assert.is(new Set(results).size, 1);
});

inChromium("bad input and cancelling give the package's own errors, and leave no worker", async () => {
  const { page, errors } = await openFolder(site);
  const codes = await page.evaluate(async () => {
    const codeOf = (input, options) =>
      speechshot.scan(input, options).catch((error) => error instanceof speechshot.SpeechshotError && error.code);
    const midway = new AbortController();
    return [
      await codeOf(await fetch("text.mp4")),
      await codeOf(await fetch("empty.mp4")),
      await codeOf(new Response("", { status: 404 })),
      await codeOf("demo.mp4"),
      await codeOf(new Blob(["#EXTM3U\n#EXTINF:1,\ndemo.mp4\n#EXT-X-ENDLIST\n"])),
      await codeOf(await fetch("demo.mp4"), { audioTrack: 1 }),
      await codeOf(await fetch("demo.mp4"), { signal: midway.signal, onProgress: () => midway.abort() }),
      await codeOf(new ReadableStream(), { signal: AbortSignal.timeout(20) }),
    ];
  });
  const expected = "NOT_MEDIA INPUT_EMPTY INPUT_UNREADABLE INVALID_OPTION NOT_MEDIA INVALID_OPTION ABORTED ABORTED";
  assert.is(codes.join(" "), expected);
  await Promise.all(page.workers().map((worker) => new Promise((resolve) => worker.on("close", resolve))));
  assert.equal(errors, []);
});

inChromium("a caller's GPUDevice is used on the caller's thread, and is left alive", async () => {
  const { page, workers } = await openFolder(site);
  const onWasm = await scanInPage(page, DEMO, SHORT);
  const { result, buffers, lost } = await page.evaluate(async (options) => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    let buffers = 0;
    device.createBuffer = (descriptor) => ++buffers && GPUDevice.prototype.createBuffer.call(device, descriptor);
    const result = await speechshot.scan(await fetch("demo.mp4"), { ...options, backend: "webgpu", device });
    return { result, buffers, lost: await Promise.race([device.lost, device.queue.onSubmittedWorkDone()]) };
  }, SHORT);
  assert.equal(result, onWasm);
  assert.ok(buffers > 0 && !lost);
  assert.is(workers.length, 1);
});

inChromium("it still scans where the policy forbids workers", async () => {
  const { page, workers } = await openFolder(site, {
    headers: { "Content-Security-Policy": `${STRICT_POLICY}; worker-src 'none'` },
  });
  assert.is((await scanInPage(page, DEMO, SHORT)).shots.length, 2);
  assert.equal(workers, []);
});

test.run();
