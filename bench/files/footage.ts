// The files that whole scans are timed on, made from the corpus when first needed.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { range } from "../../src/core/numbers.js";
import { CACHE } from "./processes.js";

/** By their labels, these show a face for 50% and 51% of their time. */
const NEWS = ["news/words-innovation.mp4", "news/words-sham.mp4"];
const TALKING = ["faces/eval/chem_1.mp4", "faces/eval/mead-w040_1.mp4"];
const NO_FACE = ["broll/cars_overhead.mp4", "broll/flower.mp4"];
const CROWD_COLUMNS = 4;
const CROWD_ROWS = 3;

/** H.264 with a key frame at least every two seconds. */
function encoding(megabits: number, frameRate = 25): string[] {
  const video = `-c:v libx264 -preset veryfast -pix_fmt yuv420p -b:v ${megabits}M -r ${frameRate} -g ${2 * frameRate}`;
  return `${video} -c:a aac -b:a 128k -ar 48000 -ac 2`.split(" ");
}

function fitted(width: number, height: number): string {
  return `fps=25,scale=${width}:${height},setsar=1`;
}

/** A filter that makes a 30 s shot with no jump in it, by playing two seconds forwards and backwards. */
function longShot(input: number, width: number, height: number): string {
  const there = `[${input}:v]${fitted(width, height)},trim=end_frame=50,split[there${input}][back${input}]`;
  const back = `[back${input}]reverse[reversed${input}]`;
  return `${there};${back};[there${input}][reversed${input}]concat,loop=7:100,setpts=N/25/TB,trim=end_frame=750`;
}

export class Footage {
  readonly #corpus: string;

  constructor(corpus: string) {
    this.#corpus = corpus;
  }

  /** Two minutes of 720p at 2.5 Mb/s. */
  news(): string {
    return this.#file("news.mp4", () => {
      const filter = `[0:v]${fitted(1280, 720)}[a];[1:v]${fitted(1280, 720)}[b];[a][0:a][b][1:a]concat=a=1`;
      return [...this.#inputs(NEWS), "-filter_complex", filter, ...encoding(2.5)];
    });
  }

  /** As long and large as the news, with a cut every 30 s. */
  longShots(): string {
    return this.#joined("long-shots.mp4", [TALKING[0], NO_FACE[0], TALKING[1], NO_FACE[1]]);
  }

  noFace(): string {
    return this.#joined("no-face.mp4", NO_FACE);
  }

  /** Thirty seconds of twelve talking faces. */
  crowd(): string {
    return this.#file("crowd.mp4", () => {
      const count = CROWD_COLUMNS * CROWD_ROWS;
      const clips = range(count).map((i) => `faces/train/grid-s1_${i + 1}.mp4`);
      const cells = range(count).map((i) => `${longShot(i, 1280 / CROWD_COLUMNS, 720 / CROWD_ROWS)}[shot${i}]`);
      return this.#withNewsSound(clips, cells, `xstack=grid=${CROWD_COLUMNS}x${CROWD_ROWS}`);
    });
  }

  /** A part of the news, at another size or frame rate. */
  excerpt(seconds: number, height: number, megabits: number, frameRate = 25): string {
    return this.#file(`news-${seconds}s-${height}p${frameRate}.mp4`, () => [
      ...["-ss", "10", "-t", `${seconds}`, "-i", this.news(), "-vf", `scale=-2:${height}`],
      ...encoding(megabits, frameRate),
    ]);
  }

  soundAlone(): string {
    return this.#file("sound.m4a", () => ["-i", this.news(), "-vn", "-c", "copy"]);
  }

  /** The kinds of input that each interface is timed on, by their titles. */
  variety(): Record<string, string> {
    return {
      "720p, 3 s": this.excerpt(3, 720, 2.5),
      "270p, 60 s": this.excerpt(60, 270, 0.4),
      "1080p, 30 s": this.excerpt(30, 1080, 5),
      "4K, 10 s": this.excerpt(10, 2160, 20),
      "720p at 60 fps, 30 s": this.excerpt(30, 720, 4, 60),
      "Twelve faces, 720p, 30 s": this.crowd(),
      "No face, 720p, 60 s": this.noFace(),
      "Sound alone, 120 s": this.soundAlone(),
    };
  }

  /** A minute of the news at 360p, which is the size that 720p is analysed at, over and over. */
  minutes(count: number): string {
    const minute = this.excerpt(60, 360, 0.6);
    return this.#file(`minutes-${count}.mp4`, () => [
      "-stream_loop",
      "-1",
      "-i",
      minute,
      "-t",
      `${60 * count}`,
      "-c",
      "copy",
    ]);
  }

  #joined(name: string, clips: string[]): string {
    const shots = clips.map((_, i) => `${longShot(i, 1280, 720)}[shot${i}]`);
    return this.#file(name, () => this.#withNewsSound(clips, shots, `concat=n=${clips.length}`));
  }

  #withNewsSound(clips: string[], shots: string[], combine: string): string[] {
    const filter = `${shots.join(";")};${shots.map((_, i) => `[shot${i}]`).join("")}${combine}[video]`;
    const streams = ["-map", "[video]", "-map", `${clips.length}:a`, "-shortest"];
    return [...this.#inputs(clips), "-i", this.news(), "-filter_complex", filter, ...streams, ...encoding(2.5)];
  }

  #inputs(clips: string[]): string[] {
    return clips.flatMap((clip) => ["-i", join(this.#corpus, clip)]);
  }

  #file(name: string, recipe: () => string[]): string {
    const path = join(CACHE, name);
    if (existsSync(path)) return path;
    const options = recipe();
    console.error(`making ${path}`);
    mkdirSync(CACHE, { recursive: true });
    const unfinished = join(CACHE, `unfinished-${name}`);
    execFileSync("ffmpeg", ["-v", "error", "-nostdin", "-y", ...options, unfinished], { stdio: "inherit" });
    renameSync(unfinished, path);
    return path;
  }
}
