import { argMax, range } from "../core/numbers.js";
import { logOdds, type Weights } from "../learning/logistic.js";
import { addPrints, likenessCues, secondsOf, type VoicePrint } from "./voice-print.js";

/** A turn is compared with the voices that speak longest and those near it, which keeps the time linear. */
const MAIN_VOICES = 48;
const NEARBY_TURNS = 16;

/**
 * Gives each of a run of turns the number of its voice, from 0 in order of appearance. The longest are placed first, as
 * their prints are the surest. A change lies between neighbours, so they never share a voice.
 */
export function clusterVoices(sameVoice: Weights, prints: VoicePrint[]): number[] {
  const voices: VoicePrint[] = [];
  const voiceOf = prints.map(() => -1);
  for (const turn of range(prints.length).sort((a, b) => secondsOf(prints[b]) - secondsOf(prints[a]))) {
    const nearby = voiceOf.slice(Math.max(0, turn - NEARBY_TURNS), turn + NEARBY_TURNS);
    const candidates = [...new Set([...range(Math.min(MAIN_VOICES, voices.length)), ...nearby])].filter(
      (voice) => voice >= 0 && voice !== voiceOf[turn - 1] && voice !== voiceOf[turn + 1],
    );
    const odds = candidates.map((voice) => logOdds(sameVoice, likenessCues(voices[voice], prints[turn])));
    const best = argMax(odds);
    if (best >= 0 && odds[best] > 0) {
      voiceOf[turn] = candidates[best];
      voices[candidates[best]] = addPrints(voices[candidates[best]], prints[turn]);
    } else {
      voiceOf[turn] = voices.push(prints[turn]) - 1;
    }
  }
  const numbers = new Map([...new Set(voiceOf)].map((voice, number) => [voice, number]));
  return voiceOf.map((voice) => numbers.get(voice) as number);
}
