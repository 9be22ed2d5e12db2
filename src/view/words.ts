import type { MediaInfo, Shot, ShotLabel, Span, Turn } from "../core/result.js";
import { clockTime } from "../export/text.js";

export const LABEL_NAMES: Record<ShotLabel, string> = { speech: "Speech", narrated: "Narrated", other: "Other" };

export function labelName({ label }: Shot): string {
  return label ? LABEL_NAMES[label] : "Shot";
}

/** Such as 1:05.2, with hours only where there are any. */
export function shortTime(seconds: number, decimals: 0 | 1 = 1): string {
  return clockTime(Number(seconds.toFixed(decimals)))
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

/** What else a shot holds, where there is more than one of it. */
export function evidenceRows({ faces, spans }: Shot): [string, string][] {
  const rows: [string, string][] = [];
  if (faces.length > 1) rows.push(["Faces", String(faces.length)]);
  if (spans.length > 1) for (const span of spans) rows.push([LABEL_NAMES[span.label], spanText(span)]);
  return rows;
}
