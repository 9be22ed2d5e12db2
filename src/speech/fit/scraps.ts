// Short pieces of takes for the sync networks to learn from, each disturbed afresh so that they learn speech and
// not these few faces.
import { range } from "../../core/numbers.js";
import type { Random } from "../../core/random.js";
import { FIRST_FLOW, FIRST_TERM, FLOW_COLUMNS, LIP_COLUMNS } from "../../lips/columns.js";
import { inputWidth, LIP_INPUT, MOST_LAG, SOUND_INPUT, STEPS_PER_ROW, writeInputs } from "../sync-inputs.js";
import type { Take } from "./takes.js";

export const SCRAP_ROWS = 16;

/** Rows of cells by which a mouth may sit too high or low in its patch. */
const MOST_SHIFT = 0.7;
const DROPPED_COLUMNS = 0.1;
/** The cosine terms tell faces apart too well, so the flow must often do without them. */
const DROPPED_TERMS = 0.5;

const LIP_VALUES = (SCRAP_ROWS + 2 * LIP_INPUT.reach) * LIP_COLUMNS;

function shiftFlow(random: Random, rows: Float32Array): void {
  const [share, step] = [random.uniform(0, MOST_SHIFT), random.pick([-FLOW_COLUMNS, FLOW_COLUMNS])];
  const original = rows.slice();
  for (let row = 0; row < rows.length; row += LIP_COLUMNS) {
    for (let column = FIRST_FLOW; column < LIP_COLUMNS; column++) {
      const other = column + step >= FIRST_FLOW && column + step < LIP_COLUMNS ? column + step : column;
      rows[row + column] += share * (original[row + other] - original[row + column]);
    }
  }
}

/** Another mouth's rows with scrambled signs stand in for the noise of head movement and bad tracking. */
function addNoise(random: Random, rows: Float32Array, noise: Float32Array): void {
  const level = random.uniform();
  const scale = 1 / Math.sqrt(1 + level * level);
  for (let column = 0; column < LIP_COLUMNS; column++) {
    const gain = random.chance(0.5) ? level : -level;
    for (let at = column; at < rows.length; at += LIP_COLUMNS) rows[at] = scale * (rows[at] + gain * noise[at]);
  }
}

function dropColumns(rows: Float32Array, columns: number, isDropped: (column: number) => boolean): void {
  for (let column = 0; column < columns; column++) {
    if (isDropped(column)) for (let at = column; at < rows.length; at += columns) rows[at] = 0;
  }
}

/** Gives a function that draws a batch: the inputs of the lips' network, and of the sound's. It reuses their memory. */
export function scrapDrawer(random: Random, takes: Take[], lags: number[], scraps: number): () => Float32Array[] {
  const places = takes.flatMap((take, i) =>
    range(take.rows - SCRAP_ROWS + 1).map((first) => ({ take, first, lag: lags[i] })),
  );
  const lipsAt = ({ take, first }: (typeof places)[0]): Float32Array =>
    take.lips.slice(first * LIP_COLUMNS, first * LIP_COLUMNS + LIP_VALUES);
  const [lipSize, soundSize] = [LIP_INPUT, SOUND_INPUT].map((shape) => SCRAP_ROWS * inputWidth(shape));
  const [lipInputs, soundInputs] = [lipSize, soundSize].map((size) => new Float32Array(scraps * size));
  return () => {
    for (let scrap = 0; scrap < scraps; scrap++) {
      const place = random.pick(places);
      const lips = lipsAt(place);
      shiftFlow(random, lips);
      addNoise(random, lips, lipsAt(random.pick(places)));
      const withoutTerms = random.chance(DROPPED_TERMS);
      dropColumns(
        lips,
        LIP_COLUMNS,
        (column) => (withoutTerms && column >= FIRST_TERM && column < FIRST_FLOW) || random.chance(DROPPED_COLUMNS),
      );
      writeInputs(lips, LIP_INPUT, { first: 0, count: SCRAP_ROWS }, 1, lipInputs.subarray(scrap * lipSize));

      const sound = soundInputs.subarray(scrap * soundSize, (scrap + 1) * soundSize);
      const first = place.first * STEPS_PER_ROW + MOST_LAG + place.lag;
      writeInputs(place.take.sound, SOUND_INPUT, { first, count: SCRAP_ROWS }, STEPS_PER_ROW, sound);
      dropColumns(sound, SOUND_INPUT.columns, () => random.chance(DROPPED_COLUMNS));
    }
    return [lipInputs, soundInputs];
  };
}
