import type { ScanResult, Shot, ShotLabel, Span } from "../core/result.js";
import { coverage, lengthOf } from "../core/spans.js";
import { countEvents, speakerChangeEvents, transitionEvents } from "./events.js";
import type { Labels } from "./labels.js";
import { emptyTally, record, type Tally } from "./tally.js";

const EXACT_SECONDS = 0.02;
const LEAST_SHOT_SECONDS = 1;

export interface Scores {
  transitions: Tally;
  /** Its recall is the share of gradual transitions that were found. */
  gradual: Tally;
  /** Its recall is the share of the found cuts that lie on the exact frame. */
  exactCuts: Tally;
  speakerChanges: Tally;
  speechShots: Tally;
  narratedShots: Tally;
  /** Its recall is the share of narrated shots that were not called speech. */
  narratedRejected: Tally;
}

export interface ScoredClip {
  labels: Labels;
  result: Partial<Pick<ScanResult, "transitions" | "speakerChanges">> & { shots?: (Span & Pick<Shot, "label">)[] };
}

function countTransitions(scores: Scores, { labels, result }: ScoredClip): void {
  if (!labels.transitions) return;
  const events = transitionEvents(labels.transitions);
  for (const [{ kind }, error] of countEvents(
    scores.transitions,
    events,
    result.transitions ?? [],
    labels.ignore ?? [],
  )) {
    if (kind === "gradual") record(scores.gradual, true, error !== null);
    else if (error !== null) record(scores.exactCuts, true, error < EXACT_SECONDS);
  }
}

function countSpeakerChanges(scores: Scores, { labels, result }: ScoredClip): void {
  if (!labels.turns) return;
  const changes = (result.speakerChanges ?? []).map(({ time }) => ({ start: time, end: time }));
  countEvents(scores.speakerChanges, speakerChangeEvents(labels.turns), changes, labels.ignore ?? []);
}

/** A labelled shot counts as given the label that covers most of it. */
function countShots(scores: Scores, { labels, result }: ScoredClip): void {
  const given = (label: ShotLabel): Span[] => (result.shots ?? []).filter((shot) => shot.label === label);
  const claims = [given("speech"), given("narrated")];
  for (const shot of labels.shots ?? []) {
    if (shot.label === "unsure" || lengthOf(shot) < LEAST_SHOT_SECONDS) continue;
    const [speech, narrated] = claims.map((spans) => coverage(spans, shot) > lengthOf(shot) / 2);
    record(scores.speechShots, shot.label === "speech", speech);
    record(scores.narratedShots, shot.label === "narrated", narrated);
    if (shot.label === "narrated") record(scores.narratedRejected, true, !speech);
  }
}

/** Scores results against their labels, pooled over the clips. */
export function scoreClips(clips: Iterable<ScoredClip>): Scores {
  const scores: Scores = {
    transitions: emptyTally(),
    gradual: emptyTally(),
    exactCuts: emptyTally(),
    speakerChanges: emptyTally(),
    speechShots: emptyTally(),
    narratedShots: emptyTally(),
    narratedRejected: emptyTally(),
  };
  for (const clip of clips)
    for (const count of [countTransitions, countSpeakerChanges, countShots]) count(scores, clip);
  return scores;
}
