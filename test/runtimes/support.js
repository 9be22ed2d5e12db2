import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import * as assert from "uvu/assert";
import { launchChromium, serve, visit } from "../support/browser.js";
import { assertClose } from "../support/close.js";
import { folderWith } from "../support/command.js";

export const DEMO = resolve("examples/demo.mp4");
export const DENO = resolve("node_modules/.bin/deno");
/** As docs/runtimes.md gives them. */
export const DENO_RUN = ["run", "--no-prompt", "--allow-read", "--allow-env", "--allow-sys=uid", "--allow-run=ffmpeg"];

/** A folder with these files and the built package, unbundled, whose page has it as `speechshot`. */
export function siteWith(files = {}) {
  const folder = folderWith({
    "index.html": '<!doctype html><script type="module" src="main.js"></script><input type="file">',
    "main.js": 'import * as speechshot from "./dist/browser.js"; Object.assign(window, { speechshot });',
    ...files,
  });
  symlinkSync(resolve("dist"), join(folder, "dist"));
  symlinkSync(DEMO, join(folder, "demo.mp4"));
  return folder;
}

/** Gives a suite's tests `open(url)`, for pages of a Chromium that starts when it is first needed. */
export function withChromium(test) {
  let launching;
  const servers = [];
  test.after(async () => {
    await (await launching)?.close();
    await Promise.all(servers.map((server) => server.close()));
  });
  const open = async (url, settings) => {
    launching ??= launchChromium();
    return visit(await launching, url, settings);
  };
  const openFolder = async (folder, { headers, ...settings } = {}) => {
    const server = await serve(folder, headers);
    servers.push(server);
    return { url: server.url, ...(await open(server.url, settings)) };
  };
  return { open, openFolder };
}

/** The result of scanning a local file in the page, or the error's code and message. */
export async function scanInPage(page, path, options = {}) {
  await page.setInputFiles("input", path);
  return page.evaluate(
    (options) =>
      speechshot
        .scan(document.querySelector("input").files[0], options)
        .catch(({ code, message }) => ({ code, message })),
    options,
  );
}

/** The same labels and cut frames, and speaker changes within 0.1 s. */
export function assertAgree(actual, expected) {
  assert.ok(actual.shots, actual.message);
  const labels = ({ shots }) => shots.map(({ startFrame, endFrame, label }) => [startFrame, endFrame, label]);
  const times = ({ speakerChanges }) => speakerChanges.map(({ time }) => time);
  const starts = ({ shots }) => shots.map(({ start }) => start);
  assert.equal(labels(actual), labels(expected));
  assertClose(starts(actual), starts(expected), 0.002, "shot start");
  assertClose(times(actual), times(expected), 0.1, "speaker change");
}
