import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { suite } from "uvu";
import * as assert from "uvu/assert";
import { needingChromium } from "../support/browser.js";
import { assertClose } from "../support/close.js";
import { folderWith } from "../support/command.js";
import { DEMO, withChromium } from "./support.js";

const test = suite("the web app");
const { openFolder } = withChromium(test);
const inChromium = needingChromium(test);
const SCANNED = { timeout: 120_000 };

let built;
function openApp(settings) {
  if (!built) {
    built = folderWith();
    execFileSync("npm", ["run", "app:build", "--", "--outDir", built], { stdio: "pipe" });
  }
  // The page brings its own policy.
  return openFolder(built, { headers: {}, ...settings });
}

async function drop(page, name, bytes) {
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([bytes], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, new Uint8Array(bytes)],
  );
}

async function download(page, format) {
  await page.getByText("Export", { exact: true }).click();
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: format }).click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

const playhead = (page) => page.locator("video").evaluate((video) => video.currentTime);

inChromium("a dropped clip is scanned, explored and exported", async () => {
  const { page, errors, requests, url } = await openApp();
  await drop(page, "a&<b>.mp4", readFileSync(DEMO));
  await page.getByText("Scanned in").waitFor(SCANNED);
  await page.locator(".turn").first().waitFor();
  assert.match(await page.locator("#file-name").innerText(), "a&<b>.mp4");
  assert.match((await page.locator("#cards .badge").allTextContents()).join(), /^Speech.*Other.*Narrated.*Speech/);

  const { width } = await page.getByLabel("Position").boundingBox();
  await page.getByLabel("Position").click({ position: { x: width / 8, y: 40 } });
  assertClose(await playhead(page), 26.7 / 8, 0.1);
  assert.is(await page.locator("#faces .speaking").count(), 1);
  assert.is(await page.locator("#inspector .trace polyline").count(), 1);

  await page.keyboard.press("ArrowDown");
  assertClose(await playhead(page), 6.76, 0.01);
  await page.keyboard.press("s");
  await page.keyboard.press("Space");
  await page.locator("#inspector.speech").waitFor({ timeout: 5000 });
  assert.ok((await playhead(page)) >= 19.12, "it skipped to the next speech shot");
  await page.keyboard.press("Space");

  const json = await download(page, "JSON");
  assert.match(json.name, /^a&.b.\.json$/);
  assert.is(JSON.parse(json.text).shots.length, 4);
  assert.is((await download(page, "HTML report")).text.match(/data:image\/jpeg/g).length, 4);
  assert.equal(errors, []);
  assert.equal(
    requests.filter((request) => request.startsWith("http") && !request.startsWith(url)),
    [],
  );
});

inChromium("on a phone, a bad file is explained, and the demo is one tap away and fits", async () => {
  const { page } = await openApp({ viewport: { width: 360, height: 740 } });
  await drop(page, "notes.txt", Buffer.from("some notes"));
  assert.is(await page.getByRole("alert").innerText(), "Could not scan notes.txt: not a video or audio file");
  await page.getByRole("button", { name: "Try the demo clip" }).click();
  await page.getByText("Scanned in").waitFor(SCANNED);
  await page.locator(".turn").first().waitFor();
  assert.is(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test.run();
