import type { MediaInfo, Shot, ShotLabel, Span, Turn } from "../core/result.js";
import { clockTime, milliseconds, percent } from "../export/text.js";

export const LABEL_NAMES: Record<ShotLabel, string> = { speech: "Speech", narrated: "Narrated", other: "Other" };

export function labelName({ label }: Shot): string {
  return label ? LABEL_NAMES[label] : "Shot";
}

/** Such as 1:05.2, with hours only where there are any. */
export function shortTime(seconds: number, decimals: 0 | 1 = 1): string {
  return clockTime(seconds)
    .slice(0, decimals === 0 ? -4 : -2)
    .replace(/^(00:0|00:|0)/, "");
}

export function spanText({ start, end }: Span): string {
  return `${shortTime(start)} – ${shortTime(end)}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function turnText(turn: Turn): string {
  const place = turn.onScreen === null ? "" : turn.onScreen ? ", on screen" : ", off screen";
  return `${turn.speaker}${place}, ${spanText(turn)}`;
}

export function mediaText({ duration, video, audio }: MediaInfo): string {
  const picture = video ? `${video.width}×${video.height}, ${Number(video.frameRate.toFixed(3))} fps` : "no picture";
  return `${shortTime(duration)} · ${picture} · ${audio ? `${audio.sampleRate / 1000} kHz` : "no sound"}`;
}

/** Why the shot has its label, in one sentence. */
export function reasonText({ label, evidence }: Shot): string {
  switch (evidence?.stage) {
    case "face":
      return "No face is large and lasting enough to judge.";
    case "sound":
      return "Nobody is heard speaking.";
    case "lips":
      return label === "speech" ? "The lips move with the voice." : "The lips do not move with the voice.";
    case "context":
      return `The lips left doubt; the editing suggests ${label === "speech" ? "a sound bite" : "a voice-over"}.`;
    default:
      return "Not classified.";
  }
}

/** The figures behind the verdict, each with its name. */
export function evidenceRows({ evidence, faces, spans }: Shot): [string, string][] {
  const rows: [string, string][] = [];
  if (typeof evidence?.lipSync === "number") rows.push(["Lip sync", percent(evidence.lipSync)]);
  if (typeof evidence?.offset === "number") rows.push(["Sound", offsetText(evidence.offset)]);
  if (faces.length > 1) rows.push(["Faces", String(faces.length)]);
  if (spans.length > 1) for (const span of spans) rows.push([LABEL_NAMES[span.label], spanText(span)]);
  return rows;
}

function offsetText(offset: number): string {
  const size = milliseconds(Math.abs(offset));
  return size === 0 ? "in step" : `${size} ms ${offset > 0 ? "late" : "early"}`;
}
