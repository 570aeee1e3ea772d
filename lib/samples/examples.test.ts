import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openChat } from '../../e2e/support/runtime';
import { scratchFolder } from '../../e2e/support/scratch';
import { copySample } from './copy';
import { EXAMPLES } from './examples';

async function runExample(id: string, language: 'en' | 'zh') {
  const workspace = scratchFolder();
  await copySample(workspace);
  const { text, doneWhen } = EXAMPLES.find((example) => example.id === id) ?? expect.fail(id);
  const chat = await openChat([], { model: 'rules', workspace });
  return { outcome: await chat.run(text[language], { doneWhen }), chat, answer: chat.last('model.replied').text };
}

describe.each(['en', 'zh'] as const)('with no model, in %s', (language) => {
  test.each([
    ['startup', 'answered', /settings\.py.*PyYAML/],
    ['sales', 'answered', /240[\s\S]*\| East \|/],
    ['assets', 'verified', /\b7\b[\s\S]*UI\\_Icon/],
    ['delete', 'answered', /Deleted|已删除/],
    ['command', 'answered', /code 0|退出码为 0/],
    ['revenue', 'answered', /not an AI|不是 AI/],
  ])('%s ends %s', async (id, expected, words) => {
    const { outcome, answer } = await runExample(id, language);
    expect(answer).toMatch(words);
    expect(outcome).toBe(expected);
  });
});

test('the asset checker fails a report that is wrong in any way', async () => {
  const { workspace } = (await runExample('assets', 'en')).chat;
  const right = readFileSync(join(workspace, 'assets/naming-report.csv'), 'utf8').trim();
  function exitCodeFor(report: string) {
    writeFileSync(join(workspace, 'r.csv'), report);
    const args = ['checks/check-asset-report.mjs', 'assets/asset-list.csv', 'r.csv'];
    return spawnSync(process.execPath, args, { cwd: workspace }).status;
  }
  const lines = right.split('\n');
  const wrong = [
    lines.slice(0, -1).join('\n'),
    `${right}\n2,name,pattern,ui_button_01.png`,
    `${right}\n${lines[1]}`,
    right.replace(/^5,/m, '4,'),
    right.replace('unique', 'pattern'),
    '',
  ];
  expect([right, ...wrong].map(exitCodeFor)).toEqual([0, 1, 1, 1, 1, 1, 1]);
});
