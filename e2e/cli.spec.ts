import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { manifest } from '../bin/project.mjs';
import { command } from './support/command';
import { expect, test } from './support/fixtures';
import { call, fail, newGate, say } from './support/model';
import { scratchFolder } from './support/scratch';

test('--help and --version need no server', async () => {
  expect(await command(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('reins run TASK') });
  expect(await command(['--version'])).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
});

test('run prints only the answer, and with no terminal rejects what asks', async ({ reins, model }) => {
  const script = model.script([call('delete_file', { path: 'a.txt' }), say('It stays.')]);
  const cwd = scratchFolder({ 'a.txt': 'keep' });
  const ending = await command(['run', 'Tidy up', '--model', script.model], { home: reins.home, cwd });
  expect(ending).toMatchObject({ status: 0, stdout: 'It stays.\n', stderr: expect.stringContaining('Rejected') });
  expect(existsSync(join(cwd, 'a.txt'))).toBe(true);
  expect(JSON.stringify(script.requests[1])).toContain('Nobody is at a terminal');
});

test('a plan with checks exits by the verdict, and --json prints the stored events', async ({ reins }) => {
  const cwd = scratchFolder({
    'plan.json': JSON.stringify([{ id: 'w', action: 'write_file', inputs: { path: 'b.txt', content: '你好' } }]),
    'right.json': JSON.stringify([{ kind: 'contains', path: 'b.txt', text: '你好' }]),
    'wrong.json': JSON.stringify([{ kind: 'min_lines', path: 'b.txt', lines: 9 }]),
  });
  const run = (...rest) => command(['run', '--plan', 'plan.json', ...rest], { home: reins.home, cwd });
  const { status, stdout } = await run('--done-when', 'right.json', '--json');
  const events = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(events.map(({ seq }) => seq)).toEqual(events.map((_event, index) => index + 1));
  expect([status, events.at(-1).outcome]).toEqual([0, 'verified']);
  const failed = await run('--done-when', 'wrong.json', '--permissions', 'auto');
  expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining('Not verified') });
});

test('a task takes in what is piped to it, and --check decides the exit status', async ({ reins, model }) => {
  const script = model.script([]);
  const running = command(['run', 'Review:', '-', '--check', 'exit 3', '--model', script.model], {
    home: reins.home,
    input: '+ 17 lemons',
  });
  expect(await running).toMatchObject({ status: 1, stderr: expect.stringContaining('It exited with 3') });
  expect(JSON.stringify(script.requests[0])).toContain('17 lemons');
});

test('a refusal by the provider exits 1', async ({ reins, model }) => {
  const script = model.script([fail(401, 'Incorrect API key')]);
  const ending = await command(['run', 'Hello', '--model', script.model], { home: reins.home });
  expect(ending).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('key') });
});

test('tool prints its result, good or bad', async ({ reins }) => {
  const workspace = scratchFolder({ 'a.txt': '17 lemons' });
  const read = (path) => command(['tool', 'read_file', `{"path":"${path}"}`, '--workspace', workspace], reins);
  const [found, missing] = await Promise.all([read('a.txt'), read('b.txt')]);
  expect([found.status, JSON.parse(found.stdout).status]).toEqual([0, 'ok']);
  expect(found.stdout).toContain('17 lemons');
  expect([missing.status, JSON.parse(missing.stdout).error.code]).toEqual([1, 'not_found']);
});

test('wrong usage exits 2, and leaves no session', async ({ reins }) => {
  const before = await reins.api.call('GET', '/sessions');
  const cases = {
    '--colour': ['run', 'x', '--colour'],
    permissions: ['run', 'x', '--permissions', 'all'],
    nowhere: ['run', 'x', '--workspace', 'nowhere'],
    read_file: ['tool', 'read_fil', '{}'],
    Absent: ['run', '--recipe', 'Absent'],
  };
  for (const [named, args] of Object.entries(cases))
    expect(await command(args, reins)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(named) });
  const ids = ({ sessions }) => sessions.map(({ id }) => id).sort();
  expect(ids(await reins.api.call('GET', '/sessions'))).toEqual(ids(before));
});

test('a recipe runs on other inputs', async ({ reins, newSession }) => {
  const session = await newSession([call('move_file', { from: 'jan.txt', to: 'done.txt' })], {
    files: { 'jan.txt': 'January' },
    permissions: 'auto',
  });
  const { runId } = await session.run('File jan.txt away');
  await reins.api.call('POST', '/recipes', { name: '归档 month', sessionId: session.id, runId });
  const { inputs } = await reins.api.call('GET', `/recipes/${encodeURIComponent('归档 month')}`);
  const input = `${inputs.find(({ value }) => value === 'jan.txt').name}=feb.txt`;
  const cwd = scratchFolder({ 'feb.txt': 'February' });
  const args = ['run', '--recipe', '归档 month', '--input', input, '--permissions', 'auto'];
  expect(await command(args, { home: reins.home, cwd })).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, 'done.txt'), 'utf8')).toBe('February');
});

test('commands share a server of their own, which outlasts the first and ends with the last', async ({ model }) => {
  const home = scratchFolder();
  const runs = [];
  for (const text of ['One.', 'Two.']) {
    const { hold, release } = newGate();
    const script = model.script([{ text, hold }]);
    runs.push({ text, release, ending: command(['run', 'Go', '--model', script.model], { home, model }) });
    await expect.poll(() => script.requests.length).toBe(1);
  }
  runs[0].release();
  await expect.poll(() => runs[0].ending.child.exitCode).toBe(0);
  runs[1].release();
  for (const { text, ending } of runs) expect(await ending).toMatchObject({ status: 0, stdout: `${text}\n` });
  expect(existsSync(join(home, 'server.json'))).toBe(false);
});

test('doctor names each broken part, and passes once there is none', async ({ model }) => {
  const home = scratchFolder({ 'mcp.json': JSON.stringify({ mcpServers: { lost: { command: 'no-such-program' } } }) });
  const sick = await command(['doctor'], { home, model, env: { OPENAI_API_KEY: 'sk-not-the-right-one' } });
  expect(sick.status).toBe(1);
  expect(sick.stdout).toMatch(/✗ MCP server lost: .*mcp\.json/);
  expect(await command(['doctor'])).toMatchObject({ status: 0, stdout: expect.stringContaining('! Models: none') });
  const damaged = await command(['doctor'], { home: scratchFolder({ 'reins.db': 'not a database '.repeat(100) }) });
  expect(damaged).toMatchObject({ status: 1, stdout: expect.stringMatching(/✗ Database: .*backup/) });
  expect(damaged.stderr).not.toMatch(/^\s+at /m);
});
