// A full scan in Chromium, beside WebCodecs decoding the same MP4.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { launchChromium, serve, visit } from "../../test/support/browser.js";
import { folderWith } from "../../test/support/command.js";
import { DIST } from "../files/processes.js";
import { duration, printTable, ratio } from "../table.js";
import { mediansOf } from "../timing.js";
import type * as inPage from "./page.js";

export async function compareInChromium(file: string, runs: number): Promise<void> {
  const site = folderWith({ "index.html": '<!doctype html><input type="file">' });
  buildSync({ entryPoints: ["bench/runtimes/page.ts"], outdir: site, bundle: true, format: "esm", target: "es2022" });
  symlinkSync(DIST, join(site, "dist"));
  const [server, browser] = await Promise.all([serve(site), launchChromium()]);
  // Each run has a new page, so that loading and compiling count as they do for a visitor.
  const call = async <Name extends keyof typeof inPage>(
    name: Name,
  ): Promise<Awaited<ReturnType<(typeof inPage)[Name]>>> => {
    const { page } = await visit(browser, server.url);
    await page.setInputFiles("input", file);
    return page.evaluate(`import("./page.js").then((page) => page.${name}())`).finally(() => page.close());
  };
  let longest = 0;
  const scan = async () => {
    const { milliseconds, longestTask } = await call("timeScan");
    longest = Math.max(longest, longestTask);
    return milliseconds;
  };
  try {
    const [ours, decoder] = await mediansOf([scan, () => call("timeDecoding")], runs);
    printTable(
      `Chromium ${browser.version()}, wall time`,
      ["Job", "Ours", "WebCodecs alone", "Ratio", "Target", "Longest main-thread task"],
      [
        [
          "Full scan",
          duration(ours),
          duration(decoder),
          ratio(ours / decoder),
          "1.4×",
          longest ? duration(longest) : "under 50 ms",
        ],
      ],
    );
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
