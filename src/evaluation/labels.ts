import type { ShotLabel, Span, Transition } from "../core/result.js";

/** What is known to be true of one clip. Each part is scored and learnt from only where it is present. */
export interface Labels {
  /** An optional one counts neither when found nor when missed. */
  transitions?: (Transition & { optional?: boolean })[];
  shots?: (Span & { label: ShotLabel | "unsure" })[];
  turns?: (Span & { speaker: string })[];
  /** Spans that are not scored, such as animated titles. */
  ignore?: Span[];
}
