import type { ScanResult } from "../../core/result.js";
import { Footage, type FootageOptions } from "./footage.js";
import { stillsAt } from "./stills.js";

const THUMBNAIL = { maxWidth: 320, quantiser: 5 };

/** Each shot's most typical frame, as a `data:` URL for the report. */
export async function thumbnailsOf(
  path: string,
  result: ScanResult,
  options: FootageOptions,
): Promise<(string | null)[]> {
  const footage = await Footage.open(path, result.media, options);
  const times = result.shots.flatMap(({ keyFrames }) => keyFrames.slice(0, 1));
  const urls = new Map<number, string>();
  for await (const [time, jpeg] of stillsAt(footage, times, THUMBNAIL)) {
    urls.set(time, `data:image/jpeg;base64,${jpeg.toString("base64")}`);
  }
  return result.shots.map(({ keyFrames }) => urls.get(keyFrames[0]) ?? null);
}
