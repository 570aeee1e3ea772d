import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/scratch';
import { runTool, toolContext } from '../../../e2e/support/tool-context';
import { readDocument } from '../../documents/read';
import { createDocument } from './create-document';
import { createPresentation } from './create-presentation';

const CHART = '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200"><rect width="99" height="99"/></svg>';
const MARKDOWN = `# 季度报告

For the board

## Results

- **要点：**收入增长 10~20%, <b> & \u0007more[^1]
- See [the site](https://example.com/?a=1&b=2) or [this](file:///etc/hosts)

| Region | Sales |
|---|---|
| 华东 | 1,200 |

<!-- Pause here -->

## Chart

![Sales by month](chart.svg)

[^1]: Before tax.
`;

async function make(tool, path, markdown, files = { 'chart.svg': CHART }) {
  const context = toolContext(scratchFolder(files));
  const data = await runTool(tool, { path, markdown }, context);
  const absolute = join(context.workspace, path);
  const parts = unzipSync(readFileSync(absolute));
  const xml = Object.entries(parts).map(([name, bytes]) => (/\.(xml|rels)$/.test(name) ? strFromU8(bytes) : name));
  return { data, xml: xml.join(''), text: await readDocument(absolute, context.signal) };
}

describe.each([
  [createDocument, 'out/a.docx'],
  [createPresentation, 'out/a.pptx'],
])('$name', (tool, path) => {
  test('holds every word, with text as text and only web links', async () => {
    const { data, text, xml } = await make(tool, path, MARKDOWN);
    expect(data.path).toBe(path);
    for (const words of [
      '# 季度报告',
      '要点：收入增长 10~20%, <b> & more',
      'Before tax',
      '| 华东 | 1,200 |',
      '[Image: Sales by month]',
    ])
      expect(text).toContain(words);
    expect(xml).toContain('https://example.com/?a=1&amp;b=2');
    expect(xml).not.toContain('file:///');
    expect(xml).toMatch(/media\/[^"]*\.png/);
  });

  test.each([
    ['![](none.png)', 'not_found'],
    ['![](../outside.png)', 'denied'],
    ['![](https://example.com/a.png)', 'invalid_arguments'],
    ['![](notes.txt)', 'failed'],
    [' \n', 'invalid_arguments'],
    [`${'|a'.repeat(30)}|\n${'|-'.repeat(30)}|`, 'invalid_arguments'],
  ])('refuses %j and writes nothing', async (markdown, code) => {
    const context = toolContext(scratchFolder({ 'notes.txt': 'words' }));
    await expect(runTool(tool, { path, markdown }, context)).rejects.toMatchObject({ code });
    expect(existsSync(join(context.workspace, path))).toBe(false);
  });

  test('asks before it replaces a file of the user’s', async () => {
    const prepare = (files) => tool.prepare({ path, markdown: 'x' }, toolContext(scratchFolder(files)));
    expect((await prepare({})).ask).toBeUndefined();
    expect((await prepare({ [path]: 'theirs' })).ask).toBe('overwrite');
  });
});

test('slides keep notes, and each paragraph has its properties once', async () => {
  const { text, xml } = await make(createPresentation, 'a.pptx', MARKDOWN);
  expect(text).toMatch(/Slide 2 of 3.*Notes:\nPause here\n--- Slide 3/s);
  expect(xml).not.toMatch(/<\/a:r><a:pPr/);
});

test('a numbered list counts on across slides', async () => {
  const items = Array.from({ length: 20 }, (_, i) => `${i + 1}. Item`);
  const { data, xml } = await make(createPresentation, 'a.pptx', `## Steps\n${items.join('\n')}`);
  const starts = [...xml.matchAll(/startAt="(\d+)"/g)].map(([, start]) => Number(start));
  expect(data.slides).toBe(2);
  expect(starts.at(-1)).toBe(starts.filter((start) => start === 1).length + 1);
});
