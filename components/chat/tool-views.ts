import { type ComponentType, lazy } from 'react';
import { FoundTools, ProposedChecks, Remembered, SentMail, SkillText } from '@/components/tools/views';
import type { JsonObject } from '@/lib/core/json';
import type { Preview } from '@/lib/core/preview';
import { FileList, FileText, SearchHits } from './views/file-views';
import { WebPage, WebResults } from './views/web-views';

export interface ToolViewProps {
  args: JsonObject;
  /** The result's `data`, or `{}` where that is no object. An imported log can hold anything, and a view that throws gives way to plain JSON. */
  data: JsonObject;
  view?: Preview;
}

const TableView = lazy(() => import('@/components/tables/views'));

/** What a successful call opens to, by tool. Load a large view with `lazy`. Any other tool shows its `view`, or its data as JSON. */
export const TOOL_VIEWS: Record<string, ComponentType<ToolViewProps>> = {
  read_file: FileText,
  list_files: FileList,
  search_files: SearchHits,
  inspect_table: TableView,
  query_table: TableView,
  check_table: TableView,
  write_table: TableView,
  create_chart: TableView,
  fetch_url: WebPage,
  search_web: WebResults,
  find_tools: FoundTools,
  load_skill: SkillText,
  send_email: SentMail,
  propose_checks: ProposedChecks,
  remember: Remembered,
};
