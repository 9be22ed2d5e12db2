import type { Warning } from "../../core/result.js";
import type { ReadRequest } from "../source.js";
import { cutShortAt, DURATION_SLACK_SECONDS, lostStreams, TIMESTAMP_JUMP, undecodable } from "../warnings.js";
import { isBroadcast, isIndexed } from "./containers.js";
import type { DamageLog } from "./damage.js";
import type { Delivery } from "./delivery.js";
import type { Probe } from "./probe.js";

/** A stream that was not read may outlast the others by this much. */
const UNREAD_STREAM_SECONDS = 5;
/** Damage this near the end is the last packets, cut off. */
const LAST_PACKETS_SECONDS = 1.2;

/** Ciphertext decodes by chance, but less often than once in this many packets. */
const FAILURES_IN_NOISE = 8;

function kindsRead({ video, audio }: ReadRequest, probe: Probe): ("video" | "audio")[] {
  const read = [probe.video && video !== "none" && "video", probe.audio && audio && "audio"] as const;
  return read.filter((kind) => kind === "video" || kind === "audio");
}

/** Refuses a read that gave only noise, as an encrypted file does. A file that breaks off after a good start stands. */
export function refuseNoise(request: ReadRequest, probe: Probe, { counts }: Delivery, log: DamageLog): void {
  const fails = (kind: "video" | "audio") => log.complaints[kind] > FAILURES_IN_NOISE * counts[kind];
  const kinds = kindsRead(request, probe);
  // A short part proves nothing: a capture that starts between key frames begins like this too.
  if (Number.isFinite(request.spans?.at(-1)?.end)) return;
  if (log.failedFirst && kinds.some(fails) && kinds.every((kind) => fails(kind) || counts[kind] === 0))
    throw undecodable(kinds);
}

/** What was wrong with the file, by ffmpeg's log and by what was decoded against what the file promised. */
export function warningsAfter(request: ReadRequest, probe: Probe, delivery: Delivery, log: DamageLog): Warning[] {
  const { reached, decoded } = delivery;
  const { spans, keyFramesOnly } = request;
  const whole = !spans && !keyFramesOnly;
  const kinds = kindsRead(request, probe);
  const lost = whole ? lostStreams(kinds, decoded) : [];
  const readAll = kinds.length === Number(probe.video !== null) + Number(probe.audio !== null);
  const missing = whole && probe.durationStated && probe.duration ? probe.duration - reached : 0;
  const slack = readAll ? DURATION_SLACK_SECONDS : UNREAD_STREAM_SECONDS;

  const damage = log.warnings.list;
  const before = damage.filter(({ time = 0 }) => time < Math.max(reached / 2, reached - LAST_PACKETS_SECONDS));
  // An indexed file always tells when it is cut short. Another ends early, or in a broken packet.
  const endsBadly = whole && (before.length < damage.length || (missing > slack && !isBroadcast(probe.format)));
  const cutShort = log.cutShort || (endsBadly && !isIndexed(probe.format));
  // A broadcast's duration is its last timestamp less its first, and there is none if that is below zero.
  const jumps = probe.duration === null ? probe.format === "mpegts" : Math.abs(missing) > 2 * slack;
  return [
    ...(cutShort ? [...before, cutShortAt(reached)] : damage),
    ...lost,
    ...(whole && isBroadcast(probe.format) && jumps ? [TIMESTAMP_JUMP] : []),
  ];
}
