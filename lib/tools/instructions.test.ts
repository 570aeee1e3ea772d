import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '@/e2e/support/scratch';
import { runTool, toolContext } from '@/e2e/support/tool-context';
import { estimateTokens } from '../core/tokens';
import { homeFolder } from '../store/home';
import { workspaceInstructions } from './instructions';
import { startTools } from './registry';
import { skills } from './skills';
import { findSkills } from './skills/library';
import { loadSkill } from './skills/load-skill';

startTools([skills]);
const skill = (name: string, description: string) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nBody of ${name}`;

test('a workspace with neither adds nothing', async () => {
  expect(await workspaceInstructions(scratchFolder({ 'AGENTS.md': '\n' }))).toBe('');
});

test('AGENTS.md comes before CLAUDE.md, and a skill is listed without its body', async () => {
  const workspace = scratchFolder({
    'AGENTS.md': 'Mention otters.',
    'CLAUDE.md': 'Mention voles.',
    '.agents/skills/bill/SKILL.md': `\uFEFF${skill('bill', 'Use when: an invoice is due')}`.replaceAll('\n', '\r\n'),
    '.claude/skills/memo/SKILL.md': skill('memo', '>\n  Write a\n  memo'),
    '.agents/skills/broken/SKILL.md': 'No front matter',
  });
  const text = await workspaceInstructions(workspace);
  for (const part of ['otters', '- bill: Use when: an invoice is due', '- memo: Write a memo'])
    expect(text).toContain(part);
  expect(text).not.toMatch(/voles|Body of|broken/);
  expect((await findSkills(workspace)).problems).toEqual([
    { path: expect.stringContaining('broken'), error: expect.stringContaining('description') },
  ]);
  expect(await runTool(loadSkill, { name: 'bill' }, toolContext(workspace))).toEqual({
    folder: '.agents/skills/bill',
    content: 'Body of bill',
  });
  await expect(runTool(loadSkill, { name: 'bil' }, toolContext(workspace))).rejects.toThrow(/Skills: bill, memo/);
});

test('a link brings in neither a secret nor anything from outside', async () => {
  const outside = scratchFolder({ 'x/SKILL.md': skill('x', 'canary') });
  for (const target of [join(outside, 'x/SKILL.md'), '.env']) {
    const workspace = scratchFolder({ '.env': 'KEY=canary', '.agents/keep': '' });
    symlinkSync(target, join(workspace, 'AGENTS.md'));
    symlinkSync(outside, join(workspace, '.agents/skills'));
    expect(await workspaceInstructions(workspace)).toMatch(/^[^\n]*AGENTS\.md was not read[^\n]*$/);
  }
});

test('long instructions and many skills leave a small window room to work', async () => {
  const many = Array.from({ length: 60 }, (_, n) => [
    `.agents/skills/s${n}/SKILL.md`,
    skill(`s${n}`, 'word '.repeat(200)),
  ]);
  const text = await workspaceInstructions(
    scratchFolder({ 'AGENTS.md': 'A rule.\n'.repeat(9000), ...Object.fromEntries(many) }),
    8000,
  );
  expect(estimateTokens(text)).toBeLessThan(2000);
  expect(text).toMatch(/Cut short.*read_file[\s\S]*- s59/);
});

test('one of the user’s own skills opens its own files, and no others', async () => {
  writeFileSync(join(homeFolder('skills', 'own'), 'SKILL.md'), skill('own', 'Mine'));
  writeFileSync(join(homeFolder('skills', 'own'), 'more.md'), 'More');
  writeFileSync(join(homeFolder(), 'token'), 'canary');
  const load = (file: string) => runTool(loadSkill, { name: 'own', file }, toolContext(scratchFolder()));
  expect(await load('more.md')).toEqual({ content: 'More' });
  await expect(load('../../token')).rejects.toMatchObject({ code: 'denied' });
});
