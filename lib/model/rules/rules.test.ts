// Whole runs, through the real loop and tools.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openChat } from '../../../e2e/support/runtime';
import { patternIn } from './tables/pattern';

async function ask(text: string, files: Record<string, string>, extra: object = {}) {
  const chat = await openChat([], { model: 'rules', files });
  expect(await chat.run(text, extra)).toBe('answered');
  return { chat, answer: chat.last('model.replied').text };
}

describe('files', () => {
  test('finds a file that was named without its folder, and shows Markdown in it as text', async () => {
    const { answer } = await ask('read todo.md', { 'notes/todo.md': '```\n17 lemons\n```' });
    expect(answer).toContain('````md\n```\n17 lemons\n```\n````');
  });

  test('lists a folder that it is asked to read', async () => {
    expect((await ask('show notes', { 'notes/a.txt': '' })).answer).toContain('`notes/a.txt`');
  });

  test('reports a missing file, and a rejection, as what they are', async () => {
    const { chat, answer } = await ask('read a.tx', { 'a.txt': 'x' });
    expect(answer).toMatch(/does not exist.*a\.txt/);
    await chat.send('删除 a.txt');
    await chat.finish('reject');
    expect(chat.last('model.replied').text).toContain('保留了');
    expect(existsSync(join(chat.workspace, 'a.txt'))).toBe(true);
  });

  test('does not pretend when a check fails', async () => {
    const chat = await openChat([], { model: 'rules' });
    expect(await chat.run('create a.txt with hi', { doneWhen: [{ kind: 'file_exists', path: 'b.txt' }] })).toBe(
      'unverified',
    );
    expect(chat.codes).toEqual(['ok']);
  });
});

describe('why a project does not start', () => {
  const diagnose = (files: Record<string, string>) => ask('Why does this project not start?', files);
  const faults = (answer: string) => answer.split('\n').filter((line) => line.startsWith('- '));

  test('Python: recovers from a wrong guess, follows imports, and blames only what is undeclared', async () => {
    const { chat, answer } = await diagnose({
      'server.py':
        '"""\nimport fake\n"""\nimport os, flask\nfrom lib import db\ntry:\n    import ujson\nexcept ImportError:\n    pass\n',
      'lib/db.py': 'from bs4 import BeautifulSoup\nimport psycopg2\nfrom PIL import Image\nfrom .gone import x\n',
      'requirements.txt': 'Flask==3.0\nbeautifulsoup4\npsycopg2-binary\n# Pillow\n',
    });
    expect(chat.codes.slice(0, 2)).toEqual(['not_found', 'ok']);
    expect(faults(answer)).toEqual([
      expect.stringMatching(/lib\/db\.py` line 3.*Pillow/),
      expect.stringMatching(/line 4.*lib\/gone\.py/),
    ]);
  });

  test('Python: finds nothing in a sound project, and says what to try', async () => {
    const { answer } = await diagnose({
      'main.py': 'import yaml\n',
      'pyproject.toml': '[project]\ndependencies = ["pyyaml>=6"]\n',
    });
    expect(faults(answer)).toEqual([]);
    expect(answer).toMatch(/run python3? main\.py/);
  });

  test('Node: a wrong entry, an undeclared package and a missing file', async () => {
    const { answer } = await diagnose({
      'api/package.json': JSON.stringify({ scripts: { start: 'node sever.js' }, dependencies: { express: '4' } }),
      'api/node_modules/express/index.js': '',
      'api/server.js': "require('node:fs'); require('express');\n// require('old')\nrequire('./routes');",
      'api/routes/index.js': "import {\n a } from '@acme/auth/jwt';\nrequire('../db');",
    });
    expect(faults(answer)).toEqual([
      expect.stringMatching(/sever\.js.*api\/server\.js/),
      expect.stringContaining('npm install @acme/auth`'),
      expect.stringMatching(/line 3 imports `\.\.\/db`/),
    ]);
  });

  test.each([
    [{ 'package.json': '{"a": 1,}' }, 'not a valid JSON'],
    [{ 'package.json': '{"type":"module"}', 'server.js': "require('fs')" }, 'is an ES module'],
    [{ 'package.json': '{"dependencies":{"a":"1"}}', 'server.js': '' }, 'node_modules'],
    [{ 'package.json': '{}', 'index.js': '' }, 'no `start` script'],
    [{ 'a.txt': '' }, 'no Python or Node project'],
  ])('%j', async (files, words) => expect((await diagnose(files)).answer).toContain(words));
});

describe('tables', () => {
  const files = {
    '数据/各店 销量.csv': 'id,"sh""op",amount\n1,A,10.5\n2,B,1000\n3,A,\n4,A,2\n',
    'other.csv': 'x\n1\n',
  };

  test.each([
    ['请汇总各店 销量.csv', {}],
    ['summarise this Excel', { attachments: ['数据/各店 销量.csv'] }],
  ])('%s: totals every row, but not the ids', async (text, extra) => {
    const { answer } = await ask(text, files, extra);
    expect(answer).toContain('| amount | 1,012.5 | 337.5 | 2 | 1,000 |');
    expect(answer).toContain('| A | 3 | 12.5 |');
    expect(answer).not.toContain('| id |');
  });

  test('asks which table, where it cannot tell', async () => {
    const chat = await openChat([], { model: 'rules', files });
    await chat.send('summarise the spreadsheet');
    expect(await chat.rest()).toBe('awaiting_input');
    await chat.run('other.csv');
    expect(chat.last('model.replied').text).toContain('`other.csv`**: 1 row');
  });

  test('checks any list against the stated pattern, by the row that the user sees', async () => {
    const list = { 'art.csv': 'owner,file\nx,T_rock.png\ny,rock.png\n' };
    const { chat, answer } = await ask(
      'Check that the names in art.csv match T_*.png and save the report to out.md',
      list,
    );
    expect(answer).toContain('found 1 fault');
    expect(readFileSync(join(chat.workspace, 'out.md'), 'utf8')).toContain('| 3 | rock.png |');
  });

  test.each([
    ['names must match `^[a-z]+\\d$`.', 'ab1', 'ab'],
    ['match /ui_.+/ please', 'ui_a', 'a_ui_b'],
    ['against ^ui_[a-z]+$', 'ui_a', 'ui_A'],
    ['follow {type}_{name}_NN.png.', 'ui_ok_01.png', 'ui_ok_1.png'],
    ['是否符合“type_name_NN”', 'ui_ok_01.png', 'ui_01.png'],
    ['是否符合T_*.png格式', 'T_a.png', 'T_a.jpg'],
    ['are snake_case', 'a_b.png', 'aB.png'],
    ['start with ui_ and end in .png', 'ui_a.png', 'ui_apng'],
  ])('reads the pattern in: %s', (text, good, bad) => {
    const whole = new RegExp(`^(?:${patternIn(text)?.regex})$`);
    expect([whole.test(good), whole.test(bad)]).toEqual([true, false]);
  });
});
