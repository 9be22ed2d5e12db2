import { listenersFor, readPicture } from "../analysis/decide.js";
import type { Wasm } from "../kernels/wasm.js";
import { fitSpeakers, type SpeakerClip } from "../speakers/fit.js";
import type { SpeakerModel } from "../speakers/model.js";
import { Voices } from "../speakers/voices.js";
import { fitSpeech, type SpeechFit } from "../speech/fit/fit-speech.js";
import type { SpeechClip } from "../speech/fit/takes.js";
import type { LabelledClip } from "./labelled-clip.js";
import type { Model } from "./model.js";

export interface ModelFit {
  model: Model;
  /** Whether the labels held enough to fit each part. The others are the base model's. */
  fitted: SpeechFit["fitted"] & { speakers: boolean };
}

/** Those of the clips that have labelled shots, faces and sound. */
export function speechClips(wasm: Wasm, clips: LabelledClip[], speakers: SpeakerModel): SpeechClip[] {
  return clips.flatMap(({ group, labels, observations: { shots, tracks, audio } }) =>
    labels.shots && tracks && audio
      ? [{ group, shots, tracks, audio, hearing: new Voices(wasm, audio, speakers), labels: labels.shots }]
      : [],
  );
}

/** Those of the clips that have labelled turns and sound, with what this model sees in their pictures. */
export function speakerClips(wasm: Wasm, clips: LabelledClip[], model: Model): SpeakerClip[] {
  return clips.flatMap(({ labels: { turns, ignore }, observations }) => {
    const features = observations.audio;
    if (!turns || !features) return [];
    return [
      { features, picture: readPicture(listenersFor(wasm, features, model, {}), observations).picture, turns, ignore },
    ];
  });
}

/** Adapts a model to labelled clips. `fromScratch` fits the two speech stages on them alone. */
export function fitModel(wasm: Wasm, clips: LabelledClip[], base: Model, fromScratch = false): ModelFit {
  const { model: speech, fitted } = fitSpeech(
    wasm,
    speechClips(wasm, clips, base.speakers),
    fromScratch ? undefined : base.speech,
  );
  const withTurns = speakerClips(wasm, clips, { ...base, speech });
  const speakers = withTurns.length > 0 ? fitSpeakers(wasm, withTurns, base.speakers) : base.speakers;
  return { model: { ...base, speech, speakers }, fitted: { ...fitted, speakers: withTurns.length > 0 } };
}
