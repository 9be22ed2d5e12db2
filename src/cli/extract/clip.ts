import type { Span } from "../../core/result.js";
import { lengthOf } from "../../core/spans.js";
import { AAC, fitFilters, framesIn, H264, MP4, secondsOf, soundFilters } from "./encode.js";
import type { Footage } from "./footage.js";

/** Writes a span as an MP4 at the footage's own size and rate. It is encoded anew, as a copy can start only at a key frame. */
export async function writeClip(footage: Footage, span: Span, path: string): Promise<void> {
  const { video: canvas, probe } = footage;
  const frames = framesIn(lengthOf(span), canvas);
  await footage.cut(span, ({ video, audio, url }) => [
    ...video(fitFilters(canvas, canvas, frames)),
    ...H264,
    ...audio(soundFilters(secondsOf(frames, canvas))),
    ...(probe.audio ? [...AAC, "-ac", String(Math.min(2, probe.audio.channels))] : []),
    ...MP4,
    url(path),
  ]);
}
