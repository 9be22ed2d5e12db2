// Turns what ffmpeg logged into one line with a stable code.
import { SpeechshotError } from "../../core/errors.js";
import { limitError } from "../../core/limits.js";
import type { Input } from "./arguments.js";
import type { Ending, Ffmpeg, LogEntry } from "./ffmpeg.js";

const TOO_LARGE = /exceeds specified max pixel count|Picture size \d{5,}x\d{5,} is invalid/;
const NO_DECODER =
  /Decoder \(codec .*\) not found|no decoder found for|doesn't supp?port hardware accelerated|Could not find codec parameters.*unknown codec/;
const NO_HARDWARE =
  /Unrecognized hwaccel|Device creation failed|No device available|setup failed for|hwaccel initialisation returned/;

/** A failure that ffmpeg would carry on after, or that it only reports much later. */
export function fatalEntry(entry: LogEntry, ffmpeg: Ffmpeg, { probe, hwaccel }: Input): SpeechshotError | undefined {
  const { level, context, text } = entry;
  if (level === "info") return undefined;
  if (TOO_LARGE.test(text) && context.includes("IMGUTILS")) return limitError("pixels");
  if (hwaccel && hwaccel !== "auto" && NO_HARDWARE.test(text)) {
    return new SpeechshotError(
      "DECODER_MISSING",
      `ffmpeg has no "${hwaccel}" hardware decoder for this video here: leave hwaccel out`,
    );
  }
  if (probe && level !== "warning" && NO_DECODER.test(text)) {
    const stream = /(?:stream #\d:|ist#\d:)(\d+)/.exec(context + text)?.[1];
    const track = probe.audio && Number(stream) === probe.audio.id ? probe.audio : probe.video;
    const hint = ffmpeg.name === "ffmpeg" ? "" : ": install ffmpeg";
    const what = `${track?.codec} ${track === probe.audio ? "audio" : "video"}`;
    return new SpeechshotError("UNSUPPORTED_CODEC", `${ffmpeg.name} cannot decode ${what}${hint}`);
  }
}

/** Why ffmpeg could not open its input. */
export function openFailure(ending: Ending, ffmpeg: Ffmpeg): SpeechshotError {
  const log = ending.complaints.map(({ context, text }) => context + text).join("\n");
  if (log.includes("Format not on whitelist")) {
    return new SpeechshotError("NOT_MEDIA", "not a video or audio file (pictures and playlists are not read)");
  }
  if (log.includes("moov atom not found") && !log.includes("low score")) {
    return new SpeechshotError("NOT_MEDIA", "the MP4 index is missing, so the file was probably cut short");
  }
  if (/Permission denied|No such file|Input\/output error/.test(log) || typeof ending.status === "string") {
    return runFailure(ending, ffmpeg);
  }
  if (ending.complaints.length === 0 || log.includes("Unrecognized option")) return runFailure(ending, ffmpeg);
  return new SpeechshotError("NOT_MEDIA", "not a video or audio file");
}

export function runFailure({ status, complaints }: Ending, ffmpeg: Ffmpeg): SpeechshotError {
  if (typeof status === "string")
    return new SpeechshotError("DECODER_FAILED", `${ffmpeg.name} was stopped by ${status}`);
  const errors = complaints.filter(
    ({ level, text }) => level !== "warning" && !/^(Conversion failed|Aborted)/.test(text),
  );
  const reason = errors
    .at(-1)
    ?.text.replace(/\p{Cc}/gu, " ")
    .trim()
    .slice(0, 200);
  return new SpeechshotError("DECODER_FAILED", `${ffmpeg.name} failed: ${reason ?? `exit status ${status}`}`);
}
