// The features of a mouth, one row for each 1/LIP_RATE of a second whatever the frame rate.

export const LIP_RATE = 25;

// From the masks. The first two are the paper's.
export const ASPECT = 0;
export const AREA = 1;
export const CAVITY = 2;
export const TEETH = 3;

/** The patch's low cosine terms that a mirror leaves unchanged, row by row. */
export const FIRST_TERM = 4;
export const TERM_ROWS = 8;
export const TERM_COLUMNS = 4;

/**
 * How far the patch's cells have moved, in pixels. For each row of cells: the outer pair together and down, then the
 * inner pair together and down.
 */
export const FIRST_FLOW = FIRST_TERM + TERM_ROWS * TERM_COLUMNS;
export const FLOW_ROWS = 6;
export const FLOW_COLUMNS = 4;

export const LIP_COLUMNS = FIRST_FLOW + FLOW_ROWS * FLOW_COLUMNS;

/** The column of how far the middle of the mouth has moved down, in this row of cells. */
export function innerDescent(cellRow: number): number {
  return FIRST_FLOW + cellRow * FLOW_COLUMNS + 3;
}
