// Runs in Chromium, on the file that the page's input holds.
import { BlobSource, EncodedPacketSink, Input, type InputAudioTrack, type InputVideoTrack, MP4 } from "mediabunny";
import type { Api } from "../../src/api.js";

/** Enough packets in a decoder to keep its threads busy. */
const QUEUE = 16;

const chosenFile = () => (document.querySelector("input") as HTMLInputElement).files?.[0] as File;

async function decodeTrack(track: InputVideoTrack | InputAudioTrack): Promise<void> {
  const init = { output: (data: VideoFrame | AudioData) => data.close(), error: reportError };
  const decoder = track.isVideoTrack() ? new VideoDecoder(init) : new AudioDecoder(init);
  const config = await track.getDecoderConfig();
  if (decoder instanceof VideoDecoder) decoder.configure(config as VideoDecoderConfig);
  else decoder.configure(config as AudioDecoderConfig);
  for await (const packet of new EncodedPacketSink(track).packets()) {
    while (decoder.decodeQueueSize >= QUEUE)
      await new Promise((resolve) => decoder.addEventListener("dequeue", resolve, { once: true }));
    decoder.decode(track.isVideoTrack() ? packet.toEncodedVideoChunk() : packet.toEncodedAudioChunk());
  }
  await decoder.flush();
  decoder.close();
}

/** Milliseconds to decode the picture and the sound, reading neither. */
export async function timeDecoding(): Promise<number> {
  const start = performance.now();
  using input = new Input({ source: new BlobSource(chosenFile()), formats: [MP4] });
  await Promise.all([...(await input.getVideoTracks()), ...(await input.getAudioTracks())].map(decodeTrack));
  return performance.now() - start;
}

/** `longestTask` is zero where none reached the 50 ms from which the browser reports them. */
export async function timeScan(): Promise<{ milliseconds: number; longestTask: number }> {
  const tasks: PerformanceEntry[] = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  const start = performance.now();
  const { scan }: Api = await import(new URL("dist/browser.js", location.href).href);
  await scan(chosenFile(), { onProgress() {}, onEvent() {} });
  const milliseconds = performance.now() - start;
  await new Promise((resolve) => setTimeout(resolve));
  tasks.push(...observer.takeRecords());
  return { milliseconds, longestTask: Math.max(0, ...tasks.map((task) => task.duration)) };
}
