import { LIMITS } from "../../core/limits.js";
import type { Size } from "../../picture/geometry.js";
import type { ReadRequest } from "../source.js";
import { DEMUXERS, isBroadcast, isIndexed } from "./containers.js";
import { MARK_FILTER, SOUND_MARK_FILTER, shrinkFor } from "./filters.js";
import type { FrameIndex } from "./frame-index.js";
import type { Part } from "./parts.js";
import type { Probe } from "./probe.js";

/** An input, and what has been learnt of it so far. */
export interface Input {
  readonly url: string;
  readonly audioTrack?: number;
  readonly hwaccel?: string;
  readonly expectedSizes?: Size[];
  /** The one kind of stream that it is likely to have, where it seems not to have both. */
  readonly expectedAlone?: "video" | "audio";
  /** Until it is known, arguments are those that suit most files. */
  probe?: Probe;
  /** A stream starts later than ffmpeg looks by default. */
  lookFurther?: boolean;
  /** One stream starts so long after the other that ffmpeg cannot hold what comes before, so it opens the file twice. */
  readApart?: boolean;
}

/** Added to every timestamp in the output, as NUT cannot hold one below zero. */
export const TIME_OFFSET = 1024;

const words = (text: string) => text.split(" ");

const LOOK_FURTHER = words("-analyzeduration 300M -probesize 200M");
const RAW_VIDEO = words("-c:v rawvideo -pix_fmt yuv420p -threads:v 1 -enc_time_base:v 1:1000000");
const RAW_OUTPUT = words(
  `-sn -dn -map_metadata -1 -map_chapters -1 -output_ts_offset ${TIME_OFFSET} ` +
    // Frames leave as they are decoded: holding them to sort the streams would cost memory.
    "-max_interleave_delta 1 -max_muxing_queue_size 32 -muxing_queue_data_threshold 16M -f nut -write_index 0 -flush_packets 0 pipe:1",
);

/** Opens the one file, as media only. */
export function inputArguments(url: string, { lookFurther }: Pick<Input, "lookFurther"> = {}): string[] {
  return [...guards(["file"], DEMUXERS), ...(lookFurther ? LOOK_FURTHER : []), "-i", url];
}

function guards(protocols: string[], demuxers: string[]): string[] {
  return words(`-protocol_whitelist ${protocols} -format_whitelist ${demuxers} -max_pixels:v ${LIMITS.pixels}`);
}

/** Lists the picture's packets without decoding them. Null where that would not tell the frames' times. */
export function indexArguments(input: Input): string[] | null {
  const { probe } = input;
  if (probe && !(probe.video && isIndexed(probe.format))) return null;
  const stream = `0:V:${probe?.video?.ordinal ?? 0}?`;
  return [
    ...inputArguments(input.url, input),
    ...words(`-map ${stream} -an -sn -c copy -f framecrc -flush_packets 0 pipe:1`),
  ];
}

/**
 * Whether to skip the frames that no other leans on. Other codecs' decoders cannot always tell which those are, and
 * with much under 12 frames a second left, a dissolve looks like a few steps.
 */
export function isSparse(request: ReadRequest, probe: Probe | undefined, index: FrameIndex | null): boolean {
  return Boolean(request.sparse && index?.layered && probe?.video?.codec === "h264" && probe.video.frameRate > 23);
}

/** Decodes a part of the input to NUT. Null where the input has nothing that is asked for. */
export function decodeArguments(
  input: Input,
  request: ReadRequest,
  part: Part,
  index: FrameIndex | null,
): string[] | null {
  const { probe, readApart } = input;
  // A guess must leave something to decode, or it would never be put right.
  const alone = !probe && request.video !== "none" && request.audio ? input.expectedAlone : undefined;
  const video = request.video !== "none" && probe?.video !== null && alone !== "audio";
  const audio = request.audio && probe?.audio !== null && alone !== "video";
  if (!video && !audio) return null;
  // A concat list keeps the streams' order, but not which of them is cover art.
  const videoStream = part.list ? `0:${probe?.video?.id}` : `0:V:${probe?.video?.ordinal ?? 0}?`;
  const audioStream = `${readApart ? 1 : 0}:a:${probe?.audio?.ordinal ?? input.audioTrack ?? 0}?`;
  const trim = part.end === undefined ? [] : [`trim=end=${part.end.toFixed(6)}`];
  const videoFilters = [...trim, MARK_FILTER, ...shrinkFor(request.video, probe, input.expectedSizes).filters];
  const audioFilters = [...trim.map((filter) => `a${filter}`), video ? "anull" : SOUND_MARK_FILTER];
  const keysOnly = request.keyFramesOnly && (!probe || isIndexed(probe.format));
  return [
    // Damage is reported from the log, so a failing status is left to mean that ffmpeg itself failed.
    ...words("-max_error_rate 1 -filter_threads 1"),
    // Discarded packets are not even read, and do not keep the decoder's threads from working on several key frames.
    ...(keysOnly ? words("-skip_frame:v nokey -discard:v nokey") : []),
    // A skipped frame takes its turn at a thread too.
    ...(isSparse(request, probe, index) ? words("-skip_frame:v noref -threads:v 16") : []),
    ...(request.rough ? words("-skip_loop_filter:v all -flags2:v +fast") : []),
    ...(input.hwaccel && video ? ["-hwaccel", input.hwaccel] : []),
    ...partArguments(input, part),
    ...(readApart ? partArguments(input, part) : []),
    ...(video ? ["-map", videoStream, "-filter:v", videoFilters.join(), ...RAW_VIDEO] : ["-vn"]),
    ...(audio ? ["-map", audioStream, "-filter:a", audioFilters.join(), "-c:a", "pcm_f32le"] : ["-an"]),
    ...RAW_OUTPUT,
    ...(readApart || !(video && audio) ? clockAnchor(input) : []),
  ];
}

function partArguments(input: Input, { seek, list }: Part): string[] {
  if (list) {
    const open = words(`-copyts -itsoffset ${list.start.toFixed(6)} -f concat -safe 0 -auto_convert 0 -i ${list.url}`);
    return [...guards(["data", "file"], ["concat", ...DEMUXERS]), ...open];
  }
  const seeking = seek ? words(`-copyts -start_at_zero -ss ${seek.toFixed(6)}`) : [];
  return [...seeking, ...inputArguments(input.url, input)];
}

/** Copies both streams to nowhere, so that time zero does not depend on which of them is decoded. */
function clockAnchor({ probe, readApart }: Input): string[] {
  if (!probe?.video || !probe.audio || !isBroadcast(probe.format)) return [];
  const { video, audio } = probe;
  const maps = (readApart ? [0, 1] : [0]).map((file) => `-map ${file}:${video.id} -map ${file}:${audio.id}`);
  return words(`${maps.join(" ")} -c copy -f null -`);
}
