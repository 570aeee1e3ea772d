// The staged form that every reader writes and DuckDB loads: a line a row, holding its number in the user's file,
// its count of cells, then the cells. Control characters stand in for quoting.

export const SEPARATOR = 0x1f;
export const LINE_FEED_STAND_IN = 0x1e;
export const RETURN_STAND_IN = 0x1d;

/** Wider tables take DuckDB longer to plan than anyone would wait. */
export const MAX_COLUMNS = 2000;
/** Just under the longest line that DuckDB reads. */
export const MAX_ROW_BYTES = 1_900_000;

/**
 * @typedef {object} Staged
 * @property {number} width The most cells in a row, up to the last that holds something.
 * @property {boolean} plain All ASCII, with no line break in a cell and no space around one, so nothing needs tidying.
 * @property {number[]} [pointed] The columns that hold true fractions, as workbooks and JSON have. Their decimal mark is a point.
 * @property {string[]} notes
 * @property {string[]} [names] Column names, where the format keeps them apart from the rows.
 */
