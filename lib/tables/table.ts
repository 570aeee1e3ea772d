import type { ColumnType, Origin } from './results';

export interface Column {
  name: string;
  /** What it is called in the loaded table. */
  cell: string;
  type: ColumnType;
  /** What was assumed about it. */
  notes: string[];
  /** Filled in by `notesOn`. */
  spellings?: string[];
  /** It can be read in two ways. It is kept as text, and a query that uses it fails with this message. */
  ambiguity?: string;
}

/** A sheet that is loaded into an engine. */
export interface Table {
  origin: Origin;
  /** Its name in the engine. It has `row`, the number that the user sees, and each column's `cell`. */
  id: string;
  /** A subquery with the same rows and more, and each cell as the text that the file holds. */
  written: string;
  columns: Column[];
  notes: string[];
}
