import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { filesIn, folderWith, speechshot, start, until } from "../support/command.js";
import { hasProgram, needing } from "../support/needs.js";
import { durationIn, heldFfmpeg, wav } from "./media.js";

const queueTest = needing(test, "redis-server and ffmpeg", hasProgram("redis-server") && hasProgram("ffmpeg"));
const ARCHIVE = { "in/slow.wav": wav(3), "in/a.wav": wav(2), "in/x/b.wav": wav(1) };

const children = [];
test.after.each(() => {
  for (const child of children.splice(0)) child.kill("SIGKILL");
});

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A Redis of its own with persistence on, and the commands pointed at it. */
async function setUp(files) {
  const cwd = folderWith(files);
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const settings = `--bind 127.0.0.1 --port ${port} --appendonly yes --appendfsync always`.split(" ");
  const options = { cwd: folderWith() };
  let server;
  async function startRedis() {
    server = spawn("redis-server", settings, options);
    children.push(server);
    let log = "";
    server.stdout.on("data", (text) => (log += text));
    await until(() => log.includes("Ready to accept"), "Redis");
  }
  await startRedis();
  return {
    cwd,
    url,
    startRedis,
    killRedis: () => server.kill("SIGKILL") && once(server, "exit"),
    enqueue: () => speechshot(["enqueue", "in", "--out", "out", "--redis", url], { cwd }),
    status: async () => JSON.parse((await speechshot(["status", "--json", "--redis", url])).stdout),
    worker(env) {
      const flags = "--out out --jobs 1 --until-empty --stall-timeout 2".split(" ");
      const worker = start(["worker", "in", ...flags, "--redis", url], { cwd, env });
      children.push(worker.child);
      return worker;
    },
  };
}

async function assertAllDone({ cwd, status }) {
  const results = filesIn(join(cwd, "out"));
  assert.equal(results, ["a.json", "slow.json", "x/b.json"]);
  assert.equal(
    results.map((name) => durationIn(cwd, "out", name)),
    [2, 3, 1],
  );
  const { waiting, scanning, finished, failed } = await status();
  assert.equal([waiting, scanning, finished, failed], [0, 0, 3, 0]);
}

queueTest("a worker killed in mid-file leaves every file with one whole result", async () => {
  const site = await setUp(ARCHIVE);
  await site.enqueue();
  await site.enqueue();
  assert.is((await site.status()).waiting, 3);
  const { env, held, release } = heldFfmpeg();
  const doomed = site.worker(env);
  await until(() => held().length > 0, "the worker to begin");
  doomed.child.kill("SIGKILL");
  release();
  assert.is((await site.worker().done).status, 0);
  await assertAllDone(site);
  assert.is((await site.enqueue()).stderr, "Queued 0 files. Skipped 3 finished files.\n");
  const local = await speechshot(["scan", "in", "--out", "out"], { cwd: site.cwd });
  assert.is(local.stderr, "Skipped 3 finished files.\n");
});

queueTest("restarting Redis in mid-file leaves every file with one whole result", async () => {
  const site = await setUp(ARCHIVE);
  await site.enqueue();
  const { env, held, release } = heldFfmpeg();
  const worker = site.worker(env);
  await until(() => held().length > 0, "the worker to begin");
  await site.killRedis();
  const unreachable = await speechshot(["status", "--redis", site.url.replace("//", "//:secret@")]);
  assert.match(unreachable.stderr, /^speechshot: cannot reach Redis at 127\.0\.0\.1:\d+: connection refused\n$/);
  release();
  await until(() => worker.printed.stderr.includes("slow.wav: scanned"), "the scan to end while Redis is down");
  await site.startRedis();
  assert.is((await worker.done).status, 0);
  await assertAllDone(site);
});

queueTest("a file that cannot be read for a moment is tried again", async () => {
  const site = await setUp({ "in/a.wav": wav(2) });
  await site.enqueue();
  rmSync(join(site.cwd, "in/a.wav"));
  const worker = site.worker();
  await until(() => worker.printed.stderr.includes("to be tried again"), "the first try");
  writeFileSync(join(site.cwd, "in/a.wav"), wav(1));
  assert.is((await worker.done).status, 0);
  assert.is(durationIn(site.cwd, "out/a.json"), 1);
});

queueTest("an interrupted worker hands its file back", async () => {
  const site = await setUp(ARCHIVE);
  await site.enqueue();
  const { env, held } = heldFfmpeg();
  const worker = site.worker(env);
  await until(() => held().length > 0, "the worker to begin");
  worker.child.kill("SIGTERM");
  assert.is((await worker.done).status, 143);
  assert.is((await site.status()).waiting, 3);
});

queueTest("a worker stays below its folders, and status lists what it refused", async () => {
  const site = await setUp({ "in/a.wav": wav(1), "in/x/b.wav": wav(1), "in/bad.mp4": "text", "private/c.wav": wav(1) });
  const { cwd } = site;
  mkdirSync(join(cwd, "out"));
  symlinkSync("../private/c.wav", join(cwd, "in/link.wav"));
  symlinkSync("../private", join(cwd, "out/x"));
  await site.enqueue();
  const connection = new Redis(site.url);
  const queue = new Queue("speechshot", { connection });
  const job = {
    version: 1,
    input: "a.wav",
    output: "d.json",
    options: {},
    presentation: { format: "json", filter: {} },
  };
  for (const change of [
    { input: "../private/c.wav" },
    { output: "../private/d.json" },
    { output: "a.labels.json" },
    { options: { model: "../../private/c" } },
    { options: { hwaccel: "auto" } },
  ]) {
    await queue.add("scan", { ...job, ...change });
  }
  await queue.close();
  connection.disconnect();
  assert.is((await site.worker().done).status, 1);
  assert.equal(filesIn(join(cwd, "private")), ["c.wav"]);
  const { finished, failures } = await site.status();
  assert.equal([finished, failures.length], [1, 8]);
  assert.is(failures.filter(({ cause }) => cause.includes("leads outside")).length, 4);
});

test.run();
