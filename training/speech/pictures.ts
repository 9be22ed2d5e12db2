// The pictures of edited programmes, as ffmpeg filters over pieces of real footage.
import { execFileSync } from "node:child_process";
import type { Random } from "../../src/core/random.js";
import type { Frame } from "../../src/media/source.js";

export const FRAME_RATE = 25;
const [WIDTH, HEIGHT] = [480, 270];

export interface Cutting {
  path: string;
  /** Seconds into the file. */
  from: number;
  frames: number;
  filters: string[];
}

/** A random look for footage of a face. Speech and narrated shots draw from the same looks. */
export function faceLook(random: Random): string[] {
  const even = (size: number): number => 2 * Math.round(size / 2);
  const height = even(HEIGHT * random.pick([random.uniform(0.35, 0.75), random.uniform(0.75, 1.1), 1]));
  const colour = random
    .below(1 << 24)
    .toString(16)
    .padStart(6, "0");
  const maybe = (chance: number, filter: string): string[] => (random.chance(chance) ? [filter] : []);
  const lean = (most: number): string => random.uniform(-most, most).toFixed(3);
  return [
    `scale='2*round(dar*${height * random.uniform(0.85, 1.1)}/2)':${height}`,
    ...maybe(0.5, "hflip"),
    ...maybe(0.4, `shear=shx=${lean(0.15)}:shy=${lean(0.1)}`),
    `pad='max(iw,${WIDTH})':'max(ih,${HEIGHT})':'(ow-iw)*${random.uniform(0.15, 0.85)}':'(oh-ih)/2':0x${colour}`,
    `crop=${WIDTH}:${HEIGHT}:'(iw-ow)/2':0`,
    `eq=gamma=${random.uniform(0.65, 1.3)}:saturation=${random.chance(0.12) ? 0 : random.uniform(0.7, 1.2)}`,
    ...maybe(0.3, `gblur=sigma=${random.uniform(0.5, 1.3)}`),
    ...maybe(0.3, `noise=c0s=${2 + random.below(10)}:c0f=t`),
    ...maybe(0.08, `fps=${random.pick([12, 15, 16])}`),
  ];
}

/** Holds the first frame, and drifts across it as rostrum cameras do. */
export function photograph(random: Random): string[] {
  const drift = (): string => `'12+${random.uniform(-0.06, 0.06)}*n'`;
  return ["loop=-1:1:0", `setpts=N/${FRAME_RATE}/TB`, `crop=iw-24:ih-24:${drift()}:${drift()}`];
}

/** The cutting's frames, timed from `start`. */
export function framesOf({ path, from, frames, filters }: Cutting, start: number): Frame[] {
  const graph = [
    ...filters,
    `fps=${FRAME_RATE}`,
    "tpad=stop=-1:stop_mode=clone",
    `scale=${WIDTH}:${HEIGHT}`,
    "format=yuv420p",
  ];
  const input = ["-v", "error", "-threads", "1", "-ss", from.toFixed(3), "-i", path];
  const output = [
    "-an",
    "-filter_threads",
    "1",
    "-vf",
    graph.join(","),
    "-frames:v",
    String(frames),
    "-f",
    "rawvideo",
    "-",
  ];
  const bytes = execFileSync("ffmpeg", [...input, ...output], { maxBuffer: 1 << 30 });
  const quarter = (WIDTH * HEIGHT) / 4;
  return Array.from({ length: frames }, (_, i) => {
    const [y, u, v] = [0, 4, 5].map((plane) => bytes.subarray((6 * i + plane) * quarter, 6 * (i + 1) * quarter));
    return { time: start + i / FRAME_RATE, width: WIDTH, height: HEIGHT, y, u, v };
  });
}
