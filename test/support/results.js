import { readFileSync } from "node:fs";

export const STORED_PATH = "test/fixtures/result-v1.json";

/** Three shots (speech, narrated, other) and two speakers, in 12 s at 25 fps from 10:00:00:00. */
export const storedResult = () => JSON.parse(readFileSync(STORED_PATH, "utf8"));

/** The stored result, changed to have speech shots between these times. */
export function resultWithShots(times, { numerator = 25, denominator = 1, startTimecode = null } = {}) {
  const result = storedResult();
  const [template] = result.shots;
  result.media.duration = times.at(-1);
  Object.assign(result.media.video, { exactFrameRate: { numerator, denominator }, startTimecode });
  result.shots = times.slice(1).map((end, i) => ({ ...template, start: times[i], end, keyFrames: [times[i]] }));
  return result;
}
