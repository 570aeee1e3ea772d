import { Chart, renderChart } from '../../charts/chart';
import { withEngine } from '../../tables/pool';
import { tool } from '../tool';
import { prepareOutput, saveOutput } from './output';

export const createChart = tool({
  name: 'create_chart',
  description:
    'Plot a query as a chart, which the user sees at once and which is saved as an image. Select a label and then numbers (a series each), or a label, a series name and a number.',
  module: 'tables',
  risk: 'write',
  input: Chart,
  prepare: prepareOutput,
  async run(chart, context) {
    const drawn = await withEngine(context.sessionId, context.signal, (engine) =>
      renderChart(engine, context.workspace, chart),
    );
    const made = await saveOutput(context, chart.output, drawn);
    context.show({ kind: 'chart', path: made.output, svg: drawn.svg });
    return made;
  },
});
