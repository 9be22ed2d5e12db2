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
export type Reply = Chapter | null;

const port = parentPort as MessagePort;
const learnt = workerData as Learnt;
const source = FfmpegSource.from(await chooseFfmpeg({ decoder: "system" }), learnt);
const networks = await loadFaceNetworks(nodePlatform.faceWeights);
const watcher = new ChapterWatcher(new Wasm(await nodePlatform.kernels()), networks, source, learnt.index.times);

port.on("message", async (request: Request) => {
  if (request === "stop") {
    await source.close();
    return port.close();
  }
  const reply: Reply = await watcher.watch(request.number, request.spare).catch(() => null);
  port.postMessage(reply, reply ? [reply.thumbnails.buffer] : []);
});
