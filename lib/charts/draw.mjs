// Runs in the tables' process, so that the server never loads the chart library.
import { init } from 'echarts';

/** Sharp enough for a slide or a printed page. */
const PNG_DENSITY = 144;

/** @param {{option: import('echarts').EChartsOption, width: number, height: number, png?: string}} job `png` is a file to write too. */
export async function draw({ option, width, height, png }) {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width, height });
  try {
    chart.setOption(option);
    const svg = chart.renderToSVGString();
    if (png) await (await import('sharp')).default(Buffer.from(svg), { density: PNG_DENSITY }).png().toFile(png);
    return svg;
  } finally {
    chart.dispose();
  }
}
