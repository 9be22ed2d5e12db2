import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import type { FfmpegListener } from "../ffmpeg/ffmpeg.js";

/** The least that any system allows in the path of a socket. */
const MOST_PATH_BYTES = 100;

/**
 * A pair of sockets whose near end reads straight into the listener's queue. A child's own pipe allocates a buffer
 * for every 64 KB, which costs more than analysing them. Undefined where there can be no such pair.
 */
export async function directChannel(listener: FfmpegListener): Promise<{ near: Socket; far: Socket } | undefined> {
  if (process.platform === "win32" || "Deno" in globalThis) return undefined;
  const server = createServer({ pauseOnConnect: true });
  let folder: string | undefined;
  try {
    // No other user can connect in a folder that is ours alone.
    folder = mkdtempSync(join(tmpdir(), "speechshot-"));
    const path = join(folder, "s");
    if (Buffer.byteLength(path) > MOST_PATH_BYTES) return undefined;
    await once(server.listen({ path, exclusive: true }), "listening");
    const callback = (count: number) => {
      listener.output.commit(count);
      return !listener.onOutput()?.then(() => near.resume());
    };
    const near: Socket = connect({ path, onread: { buffer: () => listener.output.space(), callback } });
    const [[far]] = await Promise.all([once(server, "connection"), once(near, "connect")]);
    return { near, far };
  } catch {
    return undefined;
  } finally {
    server.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

export function readInto(stream: Readable, listener: FfmpegListener): Readable {
  return stream.on("data", (bytes: Uint8Array) => {
    listener.output.write(bytes);
    if (listener.onOutput()?.then(() => stream.resume())) stream.pause();
  });
}
