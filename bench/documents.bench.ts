import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { scratchFolder } from '../e2e/support/scratch';
import { runTool, toolContext } from '../e2e/support/tool-context';
import { pdfOf, textAt } from '../lib/documents/fixtures/pdf';
import { readDocument } from '../lib/documents/read';
import { createDocument } from '../lib/tools/documents/create-document';
import { createPresentation } from '../lib/tools/documents/create-presentation';
import { type Benchmark, elapsedMs } from './support/figure';

const LINES_A_PAGE = 45;
const SECTIONS = 40;

function report(pages: number): Buffer {
  const line = (page: number, i: number): string =>
    textAt(50, 790 - i * 16, `Page ${page}, line ${i}: revenue rose in every region but one this quarter.`);
  return pdfOf(
    Array.from({ length: pages }, (_, page) =>
      Array.from({ length: LINES_A_PAGE }, (_, i) => line(page, i)).join('\n'),
    ),
  );
}

export default async function* documents(): Benchmark {
  const folder = scratchFolder({ '10.pdf': report(10), '100.pdf': report(100), '1000.pdf': report(1000) });
  const context = toolContext(folder);
  const read = (pages: number): Promise<number> =>
    elapsedMs(() => readDocument(join(folder, `${pages}.pdf`), context.signal));

  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  yield { name: 'read a PDF of 10 pages', value: await read(10), unit: 'ms', atMost: 1000 };
  const hundred = await read(100);
  yield { name: 'read a PDF of 100 pages', value: hundred, unit: 'ms' };
  yield { name: 'read a PDF of 1,000 pages', value: await read(1000), unit: 'ms', atMost: Math.round(10 * hundred) };
  delay.disable();
  yield { name: 'longest stall of the server meanwhile', value: delay.max / 1e6, unit: 'ms', atMost: 50 };
  yield { name: 'read on in that PDF', value: await read(1000), unit: 'ms', atMost: 5 };

  const section = (i: number): string =>
    `## Region ${i}\n\n- Revenue rose **12%**\n- 利润率保持稳定\n\n| Month | Sales |\n|---|---|\n${'| May | 1,200 |\n'.repeat(6)}`;
  const markdown = `# Report\n\n${Array.from({ length: SECTIONS }, (_, i) => section(i)).join('\n')}`;
  for (const [tool, path] of [
    [createDocument, 'a.docx'],
    [createPresentation, 'a.pptx'],
  ] as const) {
    const value = await elapsedMs(() => runTool(tool, { path, markdown }, context));
    yield { name: `${tool.name}, ${SECTIONS} sections, with its libraries to load`, value, unit: 'ms' };
  }
}
