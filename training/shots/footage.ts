import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { mergeSpans } from "../../src/core/spans.js";
import type { Labels } from "../../src/evaluation/labels.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { labelsOf, trainingPaths } from "../corpus.js";
import { FOOTAGE_HEIGHT, FOOTAGE_WIDTH, photograph } from "./camera.js";
import { type Examples, measureReel } from "./examples.js";
import { editReel, type Reel, type Take } from "./reel.js";

/** The news clips are dealt into folds, and no reel mixes folds, so that leaving one out hides all its footage. */
export const FOLDS = 4;
const REELS_PER_FOLD = 720;
/** Of those, how many are round-ups of headlines: full of banners and flashes, and joined by pushes. */
const HEADLINE_REELS = 120;
const NEWS_RATE = 25;
const FRAME_BYTES = 1.5 * FOOTAGE_WIDTH * FOOTAGE_HEIGHT;
const TAKES_PER_SPEAKER = 2;
/** There is little footage of the world in motion beside that of presenters, so it is drawn more often. */
const BROLL_REPEATS = 6;

function decode(path: string): Uint8Array[] {
  const scale = `scale=${FOOTAGE_WIDTH}:${FOOTAGE_HEIGHT}:flags=neighbor`;
  const args = ["-v", "error", "-i", path, "-an", "-vf", scale, "-vsync", "passthrough", "-pix_fmt", "yuv420p"];
  const bytes = execFileSync("ffmpeg", [...args, "-f", "rawvideo", "-"], { maxBuffer: 2 ** 30 });
  return range(bytes.length / FRAME_BYTES).map(
    (i) => new Uint8Array(bytes.buffer, bytes.byteOffset + i * FRAME_BYTES, FRAME_BYTES),
  );
}

export function foldClips(corpus: string, fold: number): string[] {
  return trainingPaths(corpus, "news").filter((_, i) => i % FOLDS === fold);
}

/** The stretches of a labelled clip that hold no transition. */
function takesOf(frames: Uint8Array[], { transitions = [], ignore = [] }: Labels, origin: string): Take[] {
  const breaks = mergeSpans([{ start: 0, end: 0 }, ...transitions, ...ignore]);
  return breaks
    .map(({ end }, i) =>
      frames.slice(Math.ceil((end + 0.2) * NEWS_RATE), ((breaks[i + 1]?.start ?? Infinity) - 0.2) * NEWS_RATE),
    )
    .filter((take) => take.length >= NEWS_RATE)
    .map((take) => ({ frames: take, origin }));
}

/** Talking faces and footage without speech: one take a file. */
function otherTakes(corpus: string): Take[] {
  const speakerOf = (path: string) => basename(path).split("_")[0];
  const faces = trainingPaths(corpus, "faces/train")
    .filter((path, i, all) => i < TAKES_PER_SPEAKER || speakerOf(all[i - TAKES_PER_SPEAKER]) !== speakerOf(path))
    .map((path) => ({ frames: decode(path), origin: speakerOf(path) }));
  const broll = trainingPaths(corpus, "broll").map((path) => ({ frames: decode(path), origin: path }));
  return [...faces, ...range(BROLL_REPEATS).flatMap(() => broll)];
}

/** A clip as it was broadcast, and mirrored and backwards. */
function broadcastReels(frames: Uint8Array[], labels: Labels): Reel[] {
  const reel = (order: Uint8Array[], size: number, known: Labels): Reel => ({
    rate: NEWS_RATE,
    frames: order.length,
    labels: known,
    draw: (frame, canvas) => photograph(order[frame], { x: 0.5, y: 0.5, size }, canvas),
  });
  const length = frames.length / NEWS_RATE;
  const flip = <T extends { start: number; end: number }>(spans: T[] = []) =>
    spans.map((span) => ({ ...span, start: length - span.end, end: length - span.start }));
  const backwards = { transitions: flip(labels.transitions), ignore: flip(labels.ignore) };
  return [reel(frames, 1, labels), reel(frames.toReversed(), -1, backwards)];
}

/** For each fold, its news clips and reels edited from their shots and the other footage. */
export function gatherExamples(wasm: Wasm, corpus: string): Examples[][] {
  const others = otherTakes(corpus);
  return range(FOLDS).map((fold) => {
    const clips = foldClips(corpus, fold).map((path) => ({ path, frames: decode(path), labels: labelsOf(path) }));
    const news = clips.flatMap(({ path, frames, labels }) => takesOf(frames, labels, path));
    const takes = [...others, ...news, ...news];
    const broadcast = clips
      .flatMap(({ frames, labels }) => broadcastReels(frames, labels))
      .map((reel) => measureReel(wasm, reel));
    const edited = range(REELS_PER_FOLD).map((i) => {
      const pace = i < REELS_PER_FOLD - HEADLINE_REELS ? undefined : "headlines";
      return measureReel(wasm, editReel(new Random(i * FOLDS + fold + 1), takes, pace));
    });
    // Each batch takes one stretch of a reel, and a clip is several times as long as an edited reel.
    return [...edited, ...range(8).flatMap(() => broadcast)];
  });
}
