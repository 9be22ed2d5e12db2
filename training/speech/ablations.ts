// The paper's comparisons of feature groups, each by an SVM fitted afresh.
import { mean, range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { classify } from "../../src/learning/classifier.js";
import { balanced, fitClassifier } from "../../src/learning/fit-classifier.js";
import { packRows } from "../../src/learning/svm.js";
import type { Example, SvmOptions } from "../../src/learning/svm-solver.js";
import { LIP_RATE } from "../../src/lips/columns.js";
import { foldsOf } from "../../src/model/cross-validate.js";
import { CONTEXT_FEATURES, PAPER_CONTEXT_FEATURES } from "../../src/speech/context-features.js";
import { CONTEXT_SVM, PAPER_LIP_SVM } from "../../src/speech/fit/fit-speech.js";
import { drawPairings, isTrue, type Pairing, paperExamples } from "../../src/speech/fit/pairings.js";
import type { Take } from "../../src/speech/fit/takes.js";
import { PAPER_FEATURES, SOUND_SERIES } from "../../src/speech/paper-features.js";
import { WINDOW } from "../../src/speech/sync-features.js";

const ROWS = WINDOW * LIP_RATE;
const PAIRINGS = 1000;

/** Which correlations to keep. Series come in pairs of a value and its derivative: aspect, area; energy, MFCCs. */
const LIP_GROUPS: Record<string, (lip: number, sound: number) => boolean> = {
  "All 104 correlations": () => true,
  "Aspect with energy": (lip, sound) => lip < 2 && sound < 2,
  "Aspect with MFCCs": (lip, sound) => lip < 2 && sound >= 2,
  "Area with energy": (lip, sound) => lip >= 2 && sound < 2,
  "Area with MFCCs": (lip, sound) => lip >= 2 && sound >= 2,
  "Aspect only": (lip) => lip < 2,
  "Area only": (lip) => lip >= 2,
  "Energy only": (_, sound) => sound < 2,
  "MFCCs only": (_, sound) => sound >= 2,
  "No derivatives": (lip, sound) => lip % 2 === 0 && sound % 2 === 0,
  "Derivatives only": (lip, sound) => lip % 2 === 1 && sound % 2 === 1,
};

const paperWithout = (...left: number[]): number[] =>
  range(PAPER_CONTEXT_FEATURES).filter((column) => !left.includes(column));

const CONTEXT_GROUPS: Record<string, number[]> = {
  "The paper's eight": paperWithout(),
  "Without fw1": paperWithout(0),
  "Without fw2": paperWithout(1),
  "Without fb1, fb2": paperWithout(2, 3),
  "Without fb3, fb4": paperWithout(4, 5),
  "Without fb5, fb6": paperWithout(6, 7),
  "With voices and faces (default)": range(CONTEXT_FEATURES),
};

function only<T extends Example>(examples: T[], columns: number[]): T[] {
  return examples.map((example) => ({ ...example, features: columns.map((column) => example.features[column]) }));
}

function outcomes(
  wasm: Wasm,
  fitOn: Example[],
  testOn: Example[],
  options: SvmOptions,
): { positive: boolean; right: boolean }[] {
  const odds = classify(
    wasm,
    fitClassifier(wasm, balanced(fitOn), options),
    testOn.map(({ features }) => features),
  );
  return testOn.map(({ positive }, i) => ({ positive, right: odds[i] > 0 === positive }));
}

/** The mean of the two classes' accuracies. */
function accuracyOf(results: ReturnType<typeof outcomes>): string {
  const ofClass = (wanted: boolean): number =>
    mean(results.filter(({ positive }) => positive === wanted).map(({ right }) => Number(right)));
  return mean([true, false].map(ofClass)).toFixed(3);
}

function rawExamples(pairings: Pairing[]): Example[] {
  return pairings.map((pairing) => {
    const { seen, seenFrom, heard, heardFrom } = pairing;
    const lips = seen.paperLips.map((series) => series.subarray(seenFrom, seenFrom + ROWS));
    const sound = heard.paperSound.map((series) => series.subarray(heardFrom, heardFrom + ROWS));
    return { features: packRows([...lips, ...sound]), positive: isTrue(pairing) };
  });
}

/** The paper's tables 4, 5 and 6, on whole windows of takes that speak. */
export function lipAblations(wasm: Wasm, fitOn: Take[], testOn: Take[]): string[][] {
  const random = new Random(1);
  const pairings = [fitOn, testOn].map((takes) =>
    drawPairings(
      random,
      takes.filter(({ speaks, rows }) => speaks && rows >= ROWS),
      PAIRINGS,
      [ROWS],
    ),
  );
  const [known, unseen] = pairings.map((some) => paperExamples(wasm, some));
  const groups = Object.entries(LIP_GROUPS).map(([title, keeps]) => {
    const columns = range(PAPER_FEATURES).filter((i) => keeps(Math.floor(i / SOUND_SERIES), i % SOUND_SERIES));
    return [title, accuracyOf(outcomes(wasm, only(known, columns), only(unseen, columns), PAPER_LIP_SVM))];
  });
  const [rawKnown, rawUnseen] = pairings.map(rawExamples);
  return [["Raw features, not correlated", accuracyOf(outcomes(wasm, rawKnown, rawUnseen, PAPER_LIP_SVM))], ...groups];
}

/** The paper's table 10, cross-validated by group, for the real shots and for the edited ones. */
export function contextAblations(
  wasm: Wasm,
  examples: (Example & { group: string; real: boolean })[],
  folds: number,
): string[][] {
  return Object.entries(CONTEXT_GROUPS).map(([title, columns]) => {
    const results = foldsOf(only(examples, columns), folds).flatMap(({ fitOn, testOn }) =>
      outcomes(wasm, fitOn, testOn, CONTEXT_SVM).map((outcome, i) => ({ ...outcome, real: testOn[i].real })),
    );
    return [title, ...[true, false].map((wanted) => accuracyOf(results.filter(({ real }) => real === wanted)))];
  });
}
