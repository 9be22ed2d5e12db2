// Reads the description of its input that ffmpeg logs as it starts, which saves running ffprobe first.
import { SpeechshotError } from "../../core/errors.js";
import { checkLimit, checkPictureLimits, checkSoundLimits, LIMITS } from "../../core/limits.js";
import type { AudioInfo } from "../../core/result.js";
import { displaySize, type Geometry } from "../../picture/geometry.js";
import { exactRate, standardRate } from "../frame-rate.js";
import type { Streams } from "../source.js";
import { isBroadcast } from "./containers.js";

export interface Track {
  /** Its index among all the file's streams. */
  id: number;
  /** Its place among the streams of its kind, not counting cover art. */
  ordinal: number;
  codec: string;
}

export interface VideoTrack extends Track {
  geometry: Geometry;
  frameRate: number;
  /** Already 8-bit, limited-range 4:2:0. */
  plain: boolean;
  /** Where it is interlaced: `top` or `bottom`. */
  firstField?: string;
}

export interface Probe {
  format: string;
  /** The timestamp that is time zero. */
  start: number;
  duration: number | null;
  /** The duration is the file's own word, and no guess from its bit rate. */
  durationStated: boolean;
  timecode: string | null;
  video: VideoTrack | null;
  audio: (Track & AudioInfo) | null;
  /** A stream was left out because ffmpeg had not yet met any of it. */
  incomplete: boolean;
  /** It took a longer look than ffmpeg's default. Pass the probe to `inputArguments` to look as far. */
  lookFurther?: boolean;
}

/** One stream's first line, and the lines under it. */
interface Described extends Track {
  summary: string;
  details: string;
  program: number;
}

const DEFAULT_RATE = 25;
const NAMED_LAYOUTS: Record<string, number> = { mono: 1, quad: 4, hexagonal: 6, octagonal: 8, hexadecagonal: 16 };

/** Null where ffmpeg described no input. */
export function parseProbe(lines: string[], audioTrack?: number): Probe | null {
  const text = `\n${lines.join("\n")}`;
  const format = /\nInput #0, (\S+), from /.exec(text)?.[1];
  if (!format) return null;
  const [videos, audios] = [describedStreams(text, "Video"), describedStreams(text, "Audio")];
  const video = preferred(videos.filter(hasPicture), (stream) => pixelsOf(stream));
  const audio = chooseAudio(audios, video, audioTrack);
  const start = Number(/\n {2}Duration: [^,]*, start: (-?[\d.]+)/.exec(text)?.[1]) || 0;
  return {
    format,
    start,
    duration: durationOf(text, format, start),
    durationStated: !text.includes("Estimating duration from bitrate"),
    timecode: /\n +timecode *: (\d\d:\d\d:\d\d[:;]\d{2,3})$/im.exec(text)?.[1] ?? null,
    video: video ? videoTrack(video) : null,
    audio: audio ? { ...trackOf(audio), ...soundOf(audio) } : null,
    incomplete: (!video && videos.length > 0) || (!audio && audios.length > 0),
  };
}

/** Refuses a file that is past the limits. */
export function streamsOf({ duration, timecode, video, audio }: Probe): Streams {
  checkLimit("seconds", duration ?? 0);
  if (audio) checkSoundLimits(audio);
  const sound = audio && { sampleRate: audio.sampleRate, channels: audio.channels };
  if (!video) return { duration, video: null, audio: sound };
  const size = displaySize(video.geometry);
  checkPictureLimits(video.geometry);
  checkPictureLimits(size);
  checkLimit("frameRate", video.frameRate);
  const exactFrameRate = exactRate(video.frameRate);
  const frameRate = exactFrameRate.numerator / exactFrameRate.denominator;
  return { duration, video: { ...size, frameRate, exactFrameRate, startTimecode: timecode }, audio: sound };
}

function describedStreams(text: string, kind: "Video" | "Audio"): Described[] {
  const found = new Map<number, Omit<Described, "ordinal">>();
  let program = 0;
  for (const section of text.split(/\n(?= +Stream #| {2}Program |Input #)/)) {
    if (section.startsWith("  Program ")) program++;
    const [, id, summary, details] = new RegExp(`^ +Stream #0:(\\d{1,4})\\S*: ${kind}: (.*)([^]*)`).exec(section) ?? [];
    if (!summary || summary.includes("(attached pic)") || found.has(Number(id))) continue;
    // A codec that ffmpeg does not know goes by its tag.
    const [, name, tag] = /^(\w*)(?: \((\S+) \/ 0x)?/.exec(summary) as RegExpExecArray;
    found.set(Number(id), { id: Number(id), codec: name === "none" ? (tag ?? name) : name, summary, details, program });
  }
  return [...found.values()].sort((a, b) => a.id - b.id).map((stream, ordinal) => ({ ...stream, ordinal }));
}

/** As a player picks: among those marked as default, if any is, the first with the highest score. */
function preferred(streams: Described[], score: (stream: Described) => number): Described | undefined {
  const defaults = streams.filter(({ summary }) => summary.includes("(default)"));
  return (defaults.length > 0 ? defaults : streams).toSorted((a, b) => score(b) - score(a))[0];
}

function chooseAudio(audios: Described[], video: Described | undefined, wanted?: number): Described | undefined {
  if (wanted !== undefined && wanted >= audios.length) {
    const count = audios.length === 1 ? "one track, 0" : `${audios.length} tracks, counted from 0`;
    throw new SpeechshotError("INVALID_OPTION", `there is no audio track ${wanted}: the file has ${count}`);
  }
  const candidates = audios.filter((stream) => (wanted ?? stream.ordinal) === stream.ordinal && hasSound(stream));
  return preferred(candidates, ({ program }) => Number(program === video?.program));
}

function durationOf(text: string, format: string, start: number): number | null {
  const [, hours, minutes, seconds, rest] = /\n {2}Duration: (\d+):(\d+):(\d+\.\d+)(.*)/.exec(text) ?? [];
  const stated = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  // Many files that start late state where they end instead.
  const duration = !isBroadcast(format) && start > 0 && stated > start ? stated - start : stated;
  // A timestamp that jumps, or a fragmented MP4's header, can make days of a few kilobytes.
  const absurd = duration > LIMITS.seconds && (isBroadcast(format) || rest.includes("bitrate: 0 kb/s"));
  return duration > 0 && !absurd ? duration : null;
}

function trackOf({ id, ordinal, codec }: Described): Track {
  return { id, ordinal, codec };
}

function sizeOf({ summary }: Described): { width: number; height: number } {
  const [, width = 0, height = 0] = /, (\d+)x(\d+)/.exec(summary) ?? [];
  return { width: Number(width), height: Number(height) };
}

function pixelsOf(stream: Described): number {
  const { width, height } = sizeOf(stream);
  return width * height;
}

function hasPicture(stream: Described): boolean {
  return pixelsOf(stream) > 0;
}

function videoTrack(stream: Described): VideoTrack {
  const { summary, details } = stream;
  // The container's aspect comes after the codec's, and overrides it.
  const [, across, down] = [...summary.matchAll(/SAR ([1-9]\d*):([1-9]\d*)/g)].at(-1) ?? [];
  const degrees = Math.abs(Number(/rotation of (-?[\d.]+) degrees/.exec(details)?.[1]));
  // ffmpeg turns the picture upright, so all that matters here is whether its sides swap.
  const rotation = Math.abs(degrees - 90) < 1 ? 90 : 0;
  return {
    ...trackOf(stream),
    geometry: { ...sizeOf(stream), rotation, pixelAspect: Number(across) / Number(down) || 1 },
    frameRate: frameRateOf(summary),
    plain: /, yuv420p(,|\((?!pc))/.test(summary),
    firstField: /(top|bottom) (coded )?first/.exec(summary)?.[1],
  };
}

/** `fps` is the mean rate, and `tbr` the rate of the grid that the timestamps lie on, which may count fields. */
function frameRateOf(summary: string): number {
  const [mean, grid] = ["fps", "tbr"].map((unit) => {
    const [, value, thousands] = new RegExp(`, ([\\d.]{1,12})(k?) ${unit}`).exec(summary) ?? [];
    const rate = Number(value) * (thousands ? 1000 : 1);
    return rate > 0 ? rate : undefined;
  });
  if (mean && standardRate(mean) && !(grid && mean > 2 * grid)) return mean;
  if (grid && grid <= Math.max(60, 1.5 * (mean ?? 160))) return grid;
  return mean ?? DEFAULT_RATE;
}

function soundOf({ summary }: Described): AudioInfo {
  const [, rate = 0, layout = ""] = /, (\d+) Hz, ([^,]+)/.exec(summary) ?? [];
  const counts = /^\d+(\.\d+)*/.exec(layout)?.[0].split(".");
  const named = NAMED_LAYOUTS[layout.replace(/\(.*/, "")];
  const channels = counts?.reduce((total, count) => total + Number(count), 0) ?? (named > 0 ? named : 2);
  return { sampleRate: Number(rate), channels };
}

function hasSound(stream: Described): boolean {
  const { sampleRate, channels } = soundOf(stream);
  return sampleRate > 0 && channels > 0;
}
