import type { Shot } from "../core/result.js";
import { percent } from "./text.js";

/** Why a shot has its label, in a few words. Empty where it has none. */
export function reasonFor({ label, evidence }: Pick<Shot, "label" | "evidence">): string {
  if (!evidence) return "";
  const { stage, lipSync, offset } = evidence;
  if (stage === "face") return "no large, lasting face";
  if (stage === "sound") return "nobody speaks";
  const lips = label === "speech" ? "lips match the voice" : "lips do not match the voice";
  const lag = Math.round((offset ?? 0) * 1000);
  const figures = [
    lipSync !== null && `sync ${percent(lipSync)}`,
    lag !== 0 && `sound ${Math.abs(lag)} ms ${lag > 0 ? "late" : "early"}`,
  ].filter(Boolean);
  const cause = stage === "lips" ? lips : "judged by its editing and neighbours";
  return figures.length > 0 ? `${cause} (${figures.join(", ")})` : cause;
}
