import { SpeechshotError } from "speechshot";
import type { FormatName } from "speechshot/export";
import { STYLES } from "../../src/view/styles.js";
import { Clip } from "./clip.js";
import { element, fill, onChoice } from "./dom.js";
import { download, drawFormats } from "./download.js";
import { Workspace } from "./workspace.js";

const sharedStyles = new CSSStyleSheet();
sharedStyles.replaceSync(`@layer shared { ${STYLES} }`);
document.adoptedStyleSheets = [sharedStyles];

const workspace = new Workspace();
const picker = element<HTMLInputElement>("file");
const progress = element<HTMLProgressElement>("progress");
const menu = element<HTMLDetailsElement>("export");
let current: Clip | undefined;

function setState(state: "failed" | "scanning" | "cancelled" | "done", message: string): void {
  element("welcome").hidden = element("error").hidden = state !== "failed";
  element("workspace").hidden = state === "failed";
  progress.hidden = element("cancel").hidden = state !== "scanning";
  menu.hidden = state !== "done";
  element(state === "failed" ? "error" : "status").textContent = message;
  if (state === "failed") workspace.player.video.pause();
  workspace.redraw();
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  current?.close();
  const clip = new Clip(file);
  current = clip;
  progress.value = 0;
  setState("scanning", "Scanning…");
  workspace.show(clip);
  const started = performance.now();
  try {
    await clip.scan(
      () => workspace.redraw(),
      (fraction) => {
        progress.value = fraction ?? 0;
      },
    );
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    setState("done", `Scanned in ${seconds} s on ${clip.ran?.backend === "webgpu" ? "WebGPU" : "WASM"}`);
  } catch (error) {
    if (clip !== current) return;
    if (error instanceof SpeechshotError && error.code === "ABORTED") setState("cancelled", "Cancelled");
    else setState("failed", `Could not scan ${file.name}: ${(error as Error).message}`);
  }
}

element("open").onclick = element("choose").onclick = () => picker.click();
picker.onchange = () => {
  void open(picker.files?.[0]);
  picker.value = "";
};
element("demo").onclick = async () => {
  const response = await fetch(new URL("../demo.mp4", import.meta.url));
  await open(new File([await response.blob()], "demo.mp4", { type: "video/mp4" }));
};
element("cancel").onclick = () => current?.cancel();

document.ondragover =
  document.ondragleave =
  document.ondrop =
    (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", event.type === "dragover");
      if (event.type === "drop") void open(event.dataTransfer?.files[0]);
    };

fill("formats", drawFormats());
onChoice("formats", (format) => {
  menu.open = false;
  if (current) void download(current, format as FormatName, element<HTMLInputElement>("export-speech").checked);
});
document.onclick = ({ target }) => {
  if (!menu.contains(target as Node)) menu.open = false;
};

const { player } = workspace;
const KEYS: Record<string, (event: KeyboardEvent) => void> = {
  " ": () => player.toggle(),
  ArrowUp: () => player.stepShot(-1),
  ArrowDown: () => player.stepShot(1),
  ArrowLeft: ({ shiftKey }) => player.stepFrames(shiftKey ? -10 : -1),
  ArrowRight: ({ shiftKey }) => player.stepFrames(shiftKey ? 10 : 1),
  s: () => element("speech-only").click(),
  Escape: () => menu.removeAttribute("open"),
};

document.onkeydown = (event) => {
  const action = KEYS[event.key === "S" ? "s" : event.key];
  // A control keeps the keys that work it.
  const owners = event.key === " " ? "button:not(.card), summary, [type=checkbox]" : "#zoom";
  if (!action || element("workspace").hidden || (event.target as Element).matches(owners)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
};
