import { readFile, rm } from 'node:fs/promises';
import { z } from 'zod';
import type { Engine } from '../tables/engine';
import { OpenQuery, withTables } from '../tables/query';
import type { Provenance } from '../tables/results';
import { drawingOf } from './option';
import { CHART_TYPES, MAX_POINTS, plotOf } from './series';

export const Chart = z.object({
  output: z
    .string()
    .refine((path) => /\.(svg|png)$/i.test(path), 'End it in .svg or .png')
    .describe('A .svg or .png file'),
  type: z.enum(CHART_TYPES),
  title: z.string().min(1).max(120),
  ...OpenQuery.shape,
});
export type Chart = z.infer<typeof Chart>;

interface Rendered {
  svg: string;
  /** In the format that `output` names. */
  bytes: Buffer;
  rows: number;
  provenance: Provenance;
}

export async function renderChart(engine: Engine, workspace: string, chart: Chart): Promise<Rendered> {
  const { value, provenance } = await withTables(engine, workspace, chart, () =>
    engine.call('select', { sql: chart.sql, rows: MAX_POINTS }),
  );
  const png = /png$/i.test(chart.output) ? engine.newFile() : undefined;
  const svg = await engine.call('draw', { ...drawingOf(chart.type, chart.title, plotOf(chart.type, value)), png });
  const bytes = png ? await readFile(png) : Buffer.from(svg);
  if (png) await rm(png);
  return { svg, bytes, rows: value.rows.length, provenance };
}
