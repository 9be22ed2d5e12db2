import { MPEG_TS } from "mediabunny";
import { SpeechshotError } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import type { MediaSource } from "../source.js";
import { openContainer } from "./container.js";
import { Reading } from "./reading.js";
import { chooseTracks } from "./tracks.js";

/** Opens a file for the browser's own decoders. */
export async function openWithWebCodecs(blob: Blob, { audioTrack }: ScanOptions): Promise<MediaSource> {
  if (typeof VideoDecoder === "undefined") {
    throw new SpeechshotError(
      "DECODER_MISSING",
      "WebCodecs is missing: it needs a current browser, and HTTPS or localhost",
    );
  }
  const container = await openContainer(blob);
  return {
    decoder: "WebCodecs",
    seekable: true,
    async read(request, connect) {
      const tracks = await chooseTracks(container, request, audioTrack).catch((cause) => {
        throw cause instanceof SpeechshotError
          ? cause
          : new SpeechshotError("DECODER_FAILED", `its headers are damaged: ${cause.message}`, { cause });
      });
      const isBroadcast = (await container.input.getFormat()) === MPEG_TS;
      return new Reading(tracks, request, await connect(tracks.streams), isBroadcast).run();
    },
    close: async () => container.input.dispose(),
  };
}
