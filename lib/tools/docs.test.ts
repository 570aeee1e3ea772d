import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN_MODULES } from './modules';
import { LEGAL_NAME } from './names';
import { propertiesOf, requiredOf, schemaOf } from './schema';
import type { Tool } from './tool';

const PAGE = join(import.meta.dirname, '../../docs/tools.md');

function rowOf(tool: Tool) {
  const schema = schemaOf(tool);
  const names = Object.keys(propertiesOf(schema)).map(
    (name) => `\`${name}${requiredOf(schema).includes(name) ? '' : '?'}\``,
  );
  const description = tool.description.replace(/\s+/g, ' ').replace(/[|<]/g, '\\$&');
  return `| \`${tool.name}\` | ${names.join(', ')} | ${tool.risk} | ${description} |`;
}

test('docs/tools.md lists the tools as they are declared (`npm run tool-docs` rewrites it)', async () => {
  const sections = BUILT_IN_MODULES.flatMap(({ name, description, offered, tools }) => [
    `### ${name}\n\n${description}. ${offered === 'always' ? 'In every session.' : 'On demand.'}\n`,
    '| Tool | Arguments | Risk | What the model is told |\n| --- | --- | --- | --- |',
    `${tools.map(rowOf).join('\n')}\n`,
  ]);
  const page = readFileSync(PAGE, 'utf8').replace(/(?<=<!-- tools -->\n).*(?=<!-- \/tools -->)/s, () =>
    sections.join('\n'),
  );
  expect(page).toContain('| `find_tools` |');
  await expect(page).toMatchFileSnapshot(PAGE);
});

test('built-in tools have legal, distinct names, and name their own module', () => {
  const tools = BUILT_IN_MODULES.flatMap((module) => module.tools.map((tool) => ({ tool, module })));
  expect(new Set(tools.map(({ tool }) => tool.name)).size).toBe(tools.length);
  for (const { tool, module } of tools)
    expect(tool).toMatchObject({ name: expect.stringMatching(LEGAL_NAME), module: module.name });
});
