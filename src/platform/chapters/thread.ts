// The entry point of a helper thread. It watches one chapter at a time.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { loadFaceNetworks } from "../../faces/networks.js";
import { Wasm } from "../../kernels/wasm.js";
import { FfmpegSource, type Learnt } from "../../media/ffmpeg/ffmpeg-source.js";
import { chooseFfmpeg } from "../../media/node/node-ffmpeg.js";
import { nodePlatform } from "../node.js";
import { type Chapter, ChapterWatcher } from "./watch.js";

export type Request = { number: number; spare: ArrayBuffer | undefined } | "stop";
/** Null for a chapter that could not be read whole. */
export type Reply = Chapter | null | "stopped";

const port = parentPort as MessagePort;
const learnt = workerData as Learnt;

async function setUp(): Promise<{ source: FfmpegSource; watcher: ChapterWatcher }> {
  const source = FfmpegSource.from(await chooseFfmpeg({ decoder: "system" }), learnt);
  const wasm = new Wasm(await nodePlatform.kernels());
  const networks = await loadFaceNetworks(nodePlatform.faceWeights);
  return { source, watcher: new ChapterWatcher(wasm, networks, source, learnt.index.times) };
}

// Not awaited here, since Deno drops a message that comes before there is a listener.
const ready = setUp().catch(() => undefined);

port.on("message", async (request: Request) => {
  const parts = await ready;
  if (request === "stop") {
    await parts?.source.close();
    return port.postMessage("stopped" satisfies Reply);
  }
  const chapter = (await parts?.watcher.watch(request.number, request.spare).catch(() => null)) ?? null;
  port.postMessage(chapter satisfies Reply, chapter ? [chapter.thumbnails.buffer] : []);
});
