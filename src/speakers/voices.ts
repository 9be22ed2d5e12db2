import type { AudioFeatures } from "../audio/features.js";
import { range } from "../core/numbers.js";
import type { AnalysisOptions } from "../core/options.js";
import type { Span, SpeakerChange, Turn } from "../core/result.js";
import { clipped, lengthOf, mergeSpans } from "../core/spans.js";
import type { Wasm } from "../kernels/wasm.js";
import { probabilityOf } from "../learning/classifier.js";
import { logOdds } from "../learning/logistic.js";
import { bicChanges } from "./bic-changes.js";
import { clusterVoices } from "./cluster.js";
import { mergePhrases } from "./merge.js";
import type { SpeakerModel } from "./model.js";
import { findPhrases } from "./phrases.js";
import { onScreenShare, Picture, type PictureEvidence } from "./picture.js";
import { VoiceTimeline } from "./timeline.js";
import { likenessCues, secondsOf } from "./voice-print.js";

export type SpeakerOptions = Pick<AnalysisOptions, "method" | "fusion" | "lambda" | "sensitivity">;

/** Seconds of speech that a voice needs to be compared. */
const LEAST_COMPARED = 0.3;
/** A longer pause ends a turn, even if the same voice goes on. */
const LONGEST_PAUSE = 1.5;
/** A change is timed in the middle of its pause, but no earlier than this before the new voice. */
const MOST_LEAD = 0.2;
/** A turn is on screen when visible faces speak this share of it. */
const ON_SCREEN_SHARE = 1 / 3;
/** How far doubling λ raises, and going from default to full sensitivity lowers, the log-odds that a change needs. */
const STRICTNESS_ODDS = 3;

/** Who speaks when. It may be asked while the features still grow. */
export class Voices {
  readonly #wasm: Wasm;
  readonly #model: SpeakerModel;
  readonly #timeline: VoiceTimeline;

  constructor(wasm: Wasm, features: AudioFeatures, model: SpeakerModel) {
    this.#wasm = wasm;
    this.#model = model;
    this.#timeline = new VoiceTimeline(wasm, features, model);
  }

  /** Does now, beside the decoder, work that would otherwise all fall at the end. */
  keepUp(): void {
    this.#timeline.keepUp();
  }

  /** Where somebody speaks, with pauses of under 0.3 s bridged. */
  speech(within: Span): Span[] {
    return this.#timeline.speech(within);
  }

  /** The log-odds, from even, that the speech in both is one voice. Zero where there is too little. */
  sameVoice(a: Span, b: Span): number {
    const [first, second] = [a, b].map((span) => this.#timeline.print(...this.speech(span)));
    if (Math.min(secondsOf(first), secondsOf(second)) < LEAST_COMPARED) return 0;
    return logOdds(this.#model.sameVoice, likenessCues(first, second));
  }

  findSpeakers(
    within: Span,
    evidence: PictureEvidence | null,
    options: SpeakerOptions = {},
  ): { changes: SpeakerChange[]; turns: Turn[] } {
    const picture = evidence && new Picture(evidence);
    const pauses = this.#findChanges(within, picture, options);
    const changes = pauses.map((pause) => ({
      time: pause.end - Math.min(MOST_LEAD, lengthOf(pause) / 2),
      confidence: pause.confidence,
    }));
    return { changes, turns: this.#turnsBetween(pauses, within, picture) };
  }

  #findChanges(within: Span, picture: Picture | null, options: SpeakerOptions): (Span & { confidence: number })[] {
    const [wasm, model] = [this.#wasm, this.#model];
    const { fusion = options.method === "paper" ? "decision" : "learnt", sensitivity = 0.5 } = options;
    const lambda = (options.lambda ?? 1) * wasm.kernels.exp(Math.LN2 * (1 - 2 * sensitivity));
    if (fusion !== "learnt" && (fusion !== "none" || options.method === "paper")) {
      return bicChanges(wasm, this.#timeline, within, picture, { lambda, fusion, offsets: model.offsets });
    }
    const seen = fusion === "none" ? null : picture;
    const leastOdds = (STRICTNESS_ODDS * wasm.kernels.log(lambda)) / Math.LN2;
    const phrases = findPhrases(this.#timeline, within);
    const { kept } = mergePhrases(seen ? model.fusedChange : model.heardChange, phrases, seen, leastOdds);
    return kept.map(({ start, end, odds }) => ({ start, end, confidence: probabilityOf(wasm, odds) }));
  }

  #turnsBetween(pauses: Span[], within: Span, picture: Picture | null): Turn[] {
    const speech = this.speech(within);
    const holds = range(pauses.length + 1).map((i) =>
      clipped(speech, { start: pauses[i - 1]?.end ?? within.start, end: pauses[i]?.start ?? within.end }),
    );
    const prints = holds.map((spans) => this.#timeline.print(...spans));
    const voices = clusterVoices(this.#model.sameVoice, prints);
    return holds.flatMap((spans, i) =>
      mergeSpans(spans, LONGEST_PAUSE).map((turn) => ({
        ...turn,
        speaker: `S${voices[i] + 1}`,
        onScreen: picture?.hasLips ? onScreenShare(picture.speakingFaces(turn)) >= ON_SCREEN_SHARE : null,
      })),
    );
  }
}
