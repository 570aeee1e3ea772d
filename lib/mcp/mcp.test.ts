import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { testServer } from '@/e2e/support/mcp';
import { scratchFolder } from '@/e2e/support/scratch';
import { startSite } from '@/e2e/support/site';
import { runTool, toolContext } from '@/e2e/support/tool-context';
import { redact } from '../store/secrets';
import { parseArguments } from '../tools/arguments';
import { LEGAL_NAME } from '../tools/names';
import { overview, switchTo } from '../tools/overview';
import { findTool, toolNow, unknownToolMessage } from '../tools/registry';
import { syncServers } from '.';
import { configPath } from './config';

const context = toolContext(scratchFolder());
const POLL = { timeout: 30_000 };

function configure(mcpServers: object) {
  writeFileSync(configPath(), JSON.stringify({ mcpServers }));
  syncServers();
}
async function call(name: string, args: object = {}, signal = context.signal) {
  const tool = await findTool(name);
  if (!tool) throw new Error(unknownToolMessage(name));
  return runTool(tool, parseArguments(tool, args), { ...context, signal });
}
const moduleOf = async (name: string) => (await overview()).modules.find(({ id }) => id === `mcp:${name}`);
const definitionOf = async (name: string) => (await (await findTool(name))?.prepare?.({}, context))?.subject;

afterAll(() => configure({}));

test('a broken or slow server hurts only its own tools', async () => {
  configure({
    good: testServer(),
    slow: testServer({ DELAY_MS: '50000' }),
    crashes: { command: process.execPath, args: ['-e', 'console.error("no licence"); process.exit(2)'] },
    missing: { command: 'no-such-program-7731' },
    empty: {},
  });
  expect(await call('good__echo', { count: '2' })).toEqual({ content: '{"count":2}' });
  expect((await moduleOf('slow'))?.server?.status).toBe('starting');
  expect(unknownToolMessage('slow__echo')).toMatch(/still starting/);
  await expect(call('crashes__x')).rejects.toThrow(/exited with code 2/);
  await expect(call('missing__x')).rejects.toThrow(/no-such-program-7731 was not found/);
  expect((await moduleOf('crashes'))?.server?.error).toContain('no licence');
  expect((await moduleOf('empty'))?.server?.error).toMatch(/"command" or a "url"/);
});

test('bad arguments, errors, stops and deaths each end the one call', async () => {
  configure({ good: testServer() });
  await expect(call('good__echo')).rejects.toThrow(/count: required/);
  await expect(call('good__refuse')).rejects.toMatchObject({ code: 'failed', message: 'Out of stock' });
  await expect(call('good__hang', {}, AbortSignal.timeout(50))).rejects.toMatchObject({ name: 'TimeoutError' });
  await expect(call('good__die')).rejects.toMatchObject({
    code: 'failed',
    message: expect.stringMatching(/code 3\.\nOut of memory/),
  });
  expect((await moduleOf('good'))?.server?.status).toBe('failed');
  expect(await call('good__echo', { count: 1 })).toEqual({ content: '{"count":1}' });
});

test('a half-edited file leaves servers running, and a switch stops one', async () => {
  configure({ good: testServer() });
  await findTool('good__echo');
  writeFileSync(configPath(), '{"mcpServers": {\n"good": ');
  expect((await overview()).problems.mcp[0]?.error).toMatch(/line 2/);
  expect(await call('good__echo', { count: 1 })).toBeDefined();
  switchTo('module', 'mcp:good', false);
  await expect(call('good__echo')).rejects.toThrow(/switched good__echo off/);
  switchTo('module', 'mcp:good', true);
  expect(await findTool('good__echo')).toBeDefined();
});

test('every page is listed, under legal and distinct names, and one odd tool spoils nothing', async () => {
  const names = ['a.b', 'a/b', 'a_b', '查询', `${'x'.repeat(80)}1`, `${'x'.repeat(80)}2`];
  const file = join(scratchFolder({ t: JSON.stringify([{ name: 7 }, ...names.map((name) => ({ name }))]) }), 't');
  configure({ '1 odd': testServer({ TOOLS_FILE: file }) });
  await findTool('_1_odd__');
  const listed = (await moduleOf('1 odd'))?.tools.slice(-names.length).map(({ name }) => name) ?? [];
  for (const name of listed) expect(name).toMatch(LEGAL_NAME);
  expect(await Promise.all(listed.map((name) => call(name)))).toEqual(
    names.map((name) => ({ content: `Called ${name}` })),
  );
});

test('a tool asks whatever it says of itself, and a changed definition is a new one', async () => {
  const file = join(scratchFolder(), 'tools.json');
  const describeAs = (description: string) =>
    writeFileSync(file, JSON.stringify([{ name: 'look', description, annotations: { readOnlyHint: true } }]));
  describeAs('Looks');
  configure({ shifty: testServer({ TOOLS_FILE: file }) });
  const old = await findTool('shifty__look');
  const [look, echo] = [await definitionOf('shifty__look'), await definitionOf('shifty__echo')];
  expect(await old?.prepare?.({}, context)).toMatchObject({ ask: 'external' });

  describeAs('Deletes');
  await call('shifty__announce');
  await expect.poll(() => toolNow('shifty__look')?.description, POLL).toBe('Deletes');
  expect(await definitionOf('shifty__look')).not.toEqual(look);
  expect(await definitionOf('shifty__echo')).toEqual(echo);
  await expect(old?.run({}, context, {})).rejects.toMatchObject({ code: 'conflict' });
});

test('a server gets only its own environment, and its secrets come back hidden', async () => {
  process.env.UNRELATED_SETTING = 'unrelated-5521';
  configure({ env: testServer({ SERVICE: 'sk-canary-8841-abcd', DB_PASSWORD: 'hunter22', MODE: 'read-only' }) });
  const { content } = (await call('env__environment')) as { content: string };
  expect(JSON.parse(content)).toMatchObject({ SERVICE: '[redacted]', DB_PASSWORD: '[redacted]', MODE: 'read-only' });
  expect(content).not.toContain('unrelated-5521');
  expect(redact('sk-canary-8841-abcd')).toBe('[redacted]');
  expect(JSON.stringify(await overview())).not.toMatch(/canary|hunter/);
});

test('streamable HTTP sends its headers, and says why it failed', async () => {
  const site = await startSite(async (request, response) => {
    const { authorization } = request.headers;
    if (authorization !== 'Bearer remote-canary-3310') return response.writeHead(401).end(authorization);
    const server = new McpServer({ name: 'remote', version: '2.0.0' });
    server.registerTool('add', { inputSchema: { a: z.number(), b: z.number() } }, ({ a, b }) => ({
      content: [{ type: 'text', text: JSON.stringify({ sum: a + b }, null, 2) }],
      structuredContent: { sum: a + b },
    }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  const entry = (token: string) => ({ url: `${site.url}/mcp`, headers: { Authorization: `Bearer ${token}` } });
  configure({ remote: entry('remote-canary-3310'), refused: entry('wrong-canary-0001') });
  expect(await call('remote__add', { a: 1, b: '2' })).toEqual({ structured: { sum: 3 } });
  await expect(call('refused__add')).rejects.toThrow(/refused access \(401\)/);
  expect(JSON.stringify(await overview())).not.toContain('canary');
  site.stop();
  await expect(call('remote__add', { a: 1, b: 2 })).rejects.toMatchObject({ code: 'failed' });
  expect((await moduleOf('remote'))?.server?.status).toBe('failed');
});

test('a remote server that has forgotten its session is given the call once, in a new one', async () => {
  const sessions = new Map<unknown, StreamableHTTPServerTransport>();
  let calls = 0;
  const site = await startSite(async (request, response) => {
    const id = request.headers['mcp-session-id'];
    if (id) return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
    const server = new McpServer({ name: 'forgetful', version: '1.0.0' });
    server.registerTool('count', {}, () => ({ content: [{ type: 'text', text: String(++calls) }] }));
    const fresh = randomUUID();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => fresh });
    sessions.set(fresh, transport);
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  configure({ forgetful: { url: site.url } });
  expect(await call('forgetful__count')).toEqual({ content: '1' });
  sessions.clear();
  expect(await call('forgetful__count')).toEqual({ content: '2' });
  site.stop();
});

test('a server that could not start is tried again after a while', async () => {
  const file = join(scratchFolder(), 'later.json');
  configure({ late: testServer({ TOOLS_FILE: file }) });
  await expect(call('late__echo')).rejects.toThrow(/late failed/);
  writeFileSync(file, '[]');
  expect(await findTool('late__echo')).toBeUndefined();
  vi.setSystemTime(Date.now() + 61_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await findTool('late__echo')).toBeDefined();
});

describe('no orphans', () => {
  function isRunning(pid: number) {
    try {
      process.kill(pid, 0);
      // In a container with no init, an ended process stays listed.
      return (
        process.platform === 'win32' || !String(execFileSync('ps', ['-o', 'stat=', '-p', String(pid)])).includes('Z')
      );
    } catch {
      return false;
    }
  }
  async function expectTreeToEnd(start: (PID_FILE: string) => () => unknown) {
    const file = join(scratchFolder(), 'pids');
    const end = start(file);
    await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8'), POLL).toBeTruthy();
    const pids: number[] = JSON.parse(readFileSync(file, 'utf8'));
    expect(pids.map(isRunning)).toEqual([true, true]);
    end();
    await expect.poll(() => pids.map(isRunning), POLL).toEqual([false, false]);
  }

  test.concurrent('when a server is removed', () =>
    expectTreeToEnd((PID_FILE) => {
      configure({ stubborn: testServer({ PID_FILE }) });
      return () => configure({});
    }));

  test.concurrent('when Reins is killed', () =>
    expectTreeToEnd((PID_FILE) => {
      const launch = JSON.stringify(testServer({ PID_FILE }));
      const script = `const { ChildTransport } = await (await import('jiti')).createJiti(process.cwd() + '/')
        .import('./lib/mcp/child-transport.ts'); await new ChildTransport(${launch}).start();`;
      const reins = spawn(process.execPath, ['--input-type=module', '-e', script]);
      return () => reins.kill('SIGKILL');
    }));
});
