import type { ToolModule } from '../tool';
import { checkTable } from './check-table';
import { createChart } from './create-chart';
import { inspectTable } from './inspect-table';
import { queryTable } from './query-table';
import { writeTable } from './write-table';

export const tables: ToolModule = {
  name: 'tables',
  description: 'Inspect, query, check, write and chart spreadsheets and CSV files',
  offered:
    /\b(xlsx?|xlsm|ods|csv|tsv|jsonl|ndjson|parquet|excel|spreadsheets?|workbooks?|sheets?|tables?|pivot|charts?|plot|revenue|sales)\b|表格|报表|工作[表簿]|[数图]表|数据|清单|[柱饼线]状?图|收入|销售/i,
  tools: [inspectTable, queryTable, checkTable, writeTable, createChart],
};
