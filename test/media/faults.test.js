import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { scan } from "../../src/index.js";
import { assertClose } from "../support/close.js";
import { needing } from "../support/needs.js";
import { clip, DECODERS, DEMO, folder, H264, pattern, saved, truncated, wav } from "./clips.js";
import { assertRefused, readFile } from "./read.js";

const withFfmpeg = needing(test, "ffmpeg");
const CHILDREN = `/proc/${process.pid}/task/${process.pid}/children`;
const onLinux = needing(withFfmpeg, "Linux's /proc", existsSync(CHILDREN));

function runningFfmpegs() {
  const children = readFileSync(CHILDREN, "utf8").match(/\d+/g) ?? [];
  return children.filter((pid) => readFileSync(`/proc/${pid}/comm`, "utf8").startsWith("ffmpeg")).map(Number);
}

async function onPath(path, work) {
  const original = process.env.PATH;
  process.env.PATH = path;
  try {
    await work();
  } finally {
    process.env.PATH = original;
  }
}

for (const [name, options] of Object.entries({
  mp4: `${H264} -movflags faststart`,
  mkv: H264,
  ts: H264,
  avi: "-c:v mpeg4 -q:v 2",
  mxf: "-ar 48000",
  wav: "-vn",
  mp3: "-vn",
  flac: "-vn",
})) {
  withFfmpeg(`a truncated .${name} gives what is there, and says so`, async () => {
    const whole = clip(`whole.${name}`)`${pattern(6)} ${options}`;
    const path = truncated(`cut.${name}`, whole, 0.61);
    for (const decoder of DECODERS) {
      assert.equal((await readFile(whole, { decoder })).warnings, []);
      const { warnings, sounds } = await readFile(path, { decoder });
      assert.equal(
        warnings.map(({ code }) => code),
        ["TRUNCATED"],
        decoder,
      );
      assertClose([warnings[0].time, sounds.at(-1).end], [3.5, 3.5], 0.9);
    }
  });
}

withFfmpeg("an MP4 that lost its index, or is encrypted, is refused", async () => {
  const whole = clip("plain.mp4")`${pattern(4)} ${H264} -c:a aac`;
  for (const decoder of DECODERS) {
    await assertRefused(readFile(truncated("no-index.mp4", whole, 0.5), { decoder }), "NOT_MEDIA", /cut short/);
  }
  // With some keys, the ciphertext decodes to a few frames of noise.
  for (const key of ["00", "10", "20", "ff"].map((first) => `${first}112233445566778899aabbccddeeff`)) {
    const locked = clip(`locked-${key}.mp4`)`-i ${whole} -c copy -fflags +bitexact
      -encryption_scheme cenc-aes-ctr -encryption_key ${key} -encryption_kid ${key}`;
    for (const decoder of DECODERS) {
      for (const request of [{}, { audio: false }, { video: "none" }])
        await assertRefused(readFile(locked, { decoder }, request), "DECODER_FAILED", /encrypted/);
    }
    await assertRefused(scan(locked, { only: "shots", fast: true }), "DECODER_FAILED", /encrypted/);
  }
});

withFfmpeg("a codec that the decoder lacks is refused by name", async () => {
  const avi = readFileSync(clip("known.avi")`${pattern(1)} -c:v mpeg4`, "latin1");
  const unknown = saved("unknown.avi", Buffer.from(avi.replaceAll("FMP4", "ZZQQ"), "latin1"));
  await assertRefused(readFile(unknown), "UNSUPPORTED_CODEC", /ZZQQ video/);
  assert.ok((await readFile(unknown, {}, { video: "none" })).sounds.length > 0);
  const av1 = clip("av1.mp4")`${pattern(0.2)} -c:v libaom-av1 -cpu-used 8`;
  await assertRefused(readFile(av1, { decoder: "embedded" }), "UNSUPPORTED_CODEC", /av1 video/);
});

withFfmpeg("hardware decoding that is not there is an error", async () => {
  await assertRefused(readFile(DEMO, { hwaccel: "abacus" }), "DECODER_MISSING", /abacus/);
  await assertRefused(readFile(DEMO, { hwaccel: "cuda", decoder: "embedded" }), "DECODER_MISSING", /system's ffmpeg/);
});

test("without ffmpeg on the PATH the embedded one runs, unless the system's was asked for", () =>
  onPath(folder, async () => {
    const ran = [];
    await scan(wav(1), { onRunInfo: ({ decoder }) => ran.push(decoder) });
    assert.equal(ran, ["embedded ffmpeg"]);
    await assertRefused(readFile(wav(1), { decoder: "system" }), "DECODER_MISSING");
  }));

onLinux("a decoder that dies never looks like success", async () => {
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    const pushFrame = ({ index }) => index === 10 && process.kill(runningFfmpegs()[0], signal);
    await assertRefused(readFile(DEMO, {}, {}, { pushFrame }), "DECODER_FAILED");
  }
  const real = execFileSync("which", ["ffmpeg"], { encoding: "utf8" }).trim();
  mkdirSync(join(folder, "bin"));
  chmodSync(saved("bin/ffmpeg", `#!/bin/sh\n'${real}' "$@" | head -c 1000000\n`), 0o755);
  await onPath(join(folder, "bin") + delimiter + process.env.PATH, () =>
    assertRefused(readFile(DEMO), "DECODER_FAILED"),
  );
});

onLinux("cancelling, or an error in the sink, stops the decoder", async () => {
  for (const decoder of DECODERS) {
    const controller = new AbortController();
    const seen = [];
    const pushFrame = ({ index }) => seen.push(index) === 5 && controller.abort();
    await assertRefused(readFile(DEMO, { decoder, signal: controller.signal }, {}, { pushFrame }), "ABORTED");
    assert.ok(seen.length < 50);
    const throwing = {
      pushFrame() {
        throw Object.assign(new Error("full"), { code: "MINE" });
      },
    };
    await assertRefused(readFile(DEMO, { decoder }, {}, throwing), "MINE");
    assert.equal(runningFfmpegs(), []);
  }
});

withFfmpeg("a slow sink is waited for, and misses nothing", async () => {
  const path = clip("large.mp4")`${pattern(3, "640x360")} ${H264}`;
  for (const decoder of DECODERS) {
    let waiting = false;
    const sink = {
      pushFrame: () => assert.not.ok(waiting),
      backPressure() {
        waiting = true;
        return new Promise((resolve) => setTimeout(resolve, 4)).then(() => {
          waiting = false;
        });
      },
    };
    assert.equal(await readFile(path, { decoder }, {}, sink), await readFile(path, { decoder }));
  }
});

onLinux("200 scans, four at once, agree and leak no descriptors, processes or memory", async () => {
  const bytes = readFileSync(clip("tiny.mp4")`-i ${DEMO} -t 0.2 -s 160x90 ${H264}`);
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const expected = await scan(bytes);
  const after = async (scans) => {
    for (let done = 0; done < scans; done += 4) {
      const results = await Promise.all([0, 1, 2, 3].map(() => scan(bytes)));
      for (const result of results) assert.equal(result, expected);
    }
    collect();
    await new Promise((resolve) => setTimeout(resolve, 100));
    collect();
    const { heapUsed, external } = process.memoryUsage();
    return { descriptors: readdirSync("/proc/self/fd").length, heapUsed, external };
  };
  const [early, late] = [await after(20), await after(180)];
  assert.ok(late.descriptors <= early.descriptors, `descriptors went from ${early.descriptors} to ${late.descriptors}`);
  assert.ok(late.heapUsed - early.heapUsed < 2e6, `the heap grew by ${late.heapUsed - early.heapUsed} bytes`);
  // The engine's caches may hold on to one scan's 7 MB of WASM memory, but never to more.
  assert.ok(late.external - early.external < 10e6, `buffers grew by ${late.external - early.external} bytes`);
  assert.equal(runningFfmpegs(), []);
});

test.run();
