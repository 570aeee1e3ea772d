// What the table tools return. Types only, so the page can import them.

export type Value = string | number | boolean | null | Value[] | { [key: string]: Value };

export type ColumnType = 'integer' | 'number' | 'date' | 'datetime' | 'boolean' | 'text' | 'other';

export interface ColumnSummary {
  name: string;
  type: ColumnType;
  /** Cells with no value. Left out when there are none. */
  empty?: number;
  /** For numbers and dates. */
  min?: Value;
  max?: Value;
  /** For text: how many different values there are, and all of them when they are few. */
  distinct?: number;
  values?: Value[];
}

export interface SheetSummary {
  name: string;
  /** Data rows, without titles, headers, empty rows and totals. */
  rows: number;
  columns: ColumnSummary[];
  sample?: Value[][];
  hidden?: boolean;
  /** What was skipped or assumed. */
  notes?: string[];
}

/** `inspect_table {path, sheet?}` */
export interface Inspection {
  file: string;
  sheets: SheetSummary[];
}

export interface Origin {
  file: string;
  /** Only workbooks have sheets. */
  sheet?: string;
  rowsRead: number;
}

/** Where a query's numbers came from. There is no file when the SQL brings its own values. */
export interface Provenance extends Partial<Origin> {
  sql: string;
  joined?: (Origin & { as: string })[];
  notes?: string[];
}

/** `query_table {path, sheet?, sql, join?}` */
export interface QueryResult extends Provenance {
  columns: string[];
  rows: Value[][];
  truncated: boolean;
}

export type RuleName = 'pattern' | 'unique' | 'not_empty' | 'range' | 'allowed';

export interface Breach {
  /** As a spreadsheet program numbers it, counting titles, the header and empty rows. */
  row: number;
  column: string;
  rule: RuleName;
  value: string | null;
  /** For `unique`: the first row that has this value. */
  sameAs?: number;
}

/** `check_table {path, sheet?, required?: [column], rules: [{column, pattern?, unique?, not_empty?, min?, max?, allowed?}]}` */
export interface CheckReport extends Origin {
  passed: boolean;
  /** All breaches, of which `breaches` may list only the first. */
  total: number;
  rules: { column: string; rule: RuleName; expected: string; breaches: number }[];
  breaches: Breach[];
  truncated: boolean;
  notes?: string[];
}

/** `write_table` and `create_chart` */
export interface Made extends Provenance {
  output: string;
  /** In a workbook, those of all its sheets. */
  rows: number;
}
