// The staged form that every reader writes and DuckDB loads: a line a row, holding its number in the user's file,
// its count of cells, then the cells. Control characters stand in for quoting.

export const SEPARATOR = 0x1f;
export const LINE_FEED_STAND_IN = 0x1e;
export const RETURN_STAND_IN = 0x1d;

/** Letters that are no kind of space and have one spelling in Unicode: ASCII, Latin, Cyrillic, Chinese and Korean. */
export const SETTLED = '!-~\u00c0-\u027f\u0400-\u047f\u4000-\u9fff\ua000-\ud7ff';

/** Wider tables take DuckDB longer to plan than anyone would wait. */
export const MAX_COLUMNS = 2000;
/** Just under the longest line that DuckDB reads. */
export const MAX_ROW_BYTES = 1_900_000;

/**
 * @typedef {object} Staged
 * @property {number} width The most cells in a row, up to the last that holds something.
 * @property {number[]} untidy The columns with a space round a cell, or a character that is not settled. Only they need tidying.
 * @property {number[]} [pointed] The columns that hold true fractions, as workbooks and JSON have. Their decimal mark is a point.
 * @property {string[]} notes
 * @property {string[]} [names] Column names, where the format keeps them apart from the rows.
 */
