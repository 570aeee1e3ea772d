// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how mcp.json writes a variable
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { beforeEach, expect, test } from 'vitest';
import { addServers, configPath, readConfig, removeServer } from './config';
import { launchOf } from './launch';
import { guardSecrets } from './secrets';

beforeEach(() => rmSync(configPath(), { force: true }));

test.each([
  ['Claude Desktop', '{"globalShortcut": "", "mcpServers": {"a": {"command": "x"}}}'],
  ['VS Code, with comments', '{"inputs": [], // mine\n "servers": {"a": {"command": "x",},}}'],
  ['a bare map', '{"a": {"command": "x"}}'],
  ['a fragment', '"a": {"command": "x"},'],
  ['a fragment with its list', '\uFEFF"mcpServers": {"a": {"command": "x"}}'],
])('takes a config pasted as %s', (_form, pasted) => {
  expect(addServers(pasted, false)).toEqual(['a']);
  expect(readConfig()).toEqual({ a: { command: 'x' } });
  expect(statSync(configPath()).mode & 0o077).toBe(0);
});

test.each([
  ['{"a": {"command": "x", "env": {"KEY": canary}}}', /^config is not valid JSON \(\w+ on line 1\)\.$/],
  ['{"command": "x"}', /name the server/],
  ['{"a": {"command": "x"}, "b": {"args": []}}', /b: It needs a "command"/],
  ['{"a": {"command": "x", "args": "y"}}', /a: args/],
  ['[]', /JSON object/],
])('refuses %s and saves nothing', (pasted, message) => {
  expect(() => addServers(pasted, false)).toThrow(message);
  expect(readConfig()).toEqual({});
});

test('edits keep the rest of the file, and replace a server only when told to', () => {
  writeFileSync(configPath(), '{\n  // mine\n  "mcpServers": {"a": {"command": "x", "note": 1}}\n}');
  expect(() => addServers('"a": {"command": "y"}', false)).toThrow(/already a server called a/);
  addServers('"b": {"command": "y"}', false);
  addServers('"b": {"command": "z"}', true);
  expect(readConfig()).toEqual({ a: { command: 'x', note: 1 }, b: { command: 'z' } });
  removeServer('a');
  expect(Object.keys(readConfig())).toEqual(['b']);
  expect(readFileSync(configPath(), 'utf8')).toContain('// mine');
});

test('a file that cannot be read is never overwritten', () => {
  writeFileSync(configPath(), '{"mcpServers": {"a"');
  expect(() => addServers('"b": {"command": "y"}', false)).toThrow(/mcp\.json is not valid JSON/);
  expect(readFileSync(configPath(), 'utf8')).toBe('{"mcpServers": {"a"');
});

test('fills in variables, and splits a whole command line', () => {
  process.env.SOME_VALUE = 'v';
  const env = { A: '${env:SOME_VALUE}', B: '${UNSET_ONE:-d}', C: '${userHome}', D: 8 };
  expect(launchOf({ command: 'npx -y "my server" ~', env })).toMatchObject({
    command: 'npx',
    args: ['-y', 'my server', homedir()],
    env: { A: 'v', B: 'd', C: homedir(), D: '8' },
  });
  expect(() => launchOf({ command: 'x', args: ['${UNSET_ONE}'] })).toThrow(/UNSET_ONE} is not set/);
  expect(launchOf({ url: 'https://example.com/sse' }).transport).toBe('sse');
  expect(launchOf({ url: 'https://example.com/sse', type: 'http' }).transport).toBe('http');
});

test('finds secrets in arguments and addresses, and leaves plain settings alone', () => {
  const args = [
    '--api-key',
    'one111',
    '--token=two222',
    'postgres://me:three3@db/x',
    '--header',
    'Authorization: Bearer four44',
    '/srv/files',
  ];
  const hide = guardSecrets(
    launchOf({
      command: 'x',
      args,
      env: {
        LEVEL: 'verbose',
        PROJECT_ID: 'acme-prod-20417',
        AUTHOR: 'Ada Byron',
        KEY_FILE: '/srv/key',
        TZ: 'Asia/Shanghai',
        DB: 'sales_2026_prod',
        X: 'xq-7Hd82kLm0pQz',
      },
    }),
  );
  expect(hide('one111 two222 three3 four44')).toBe(Array(4).fill('[redacted]').join(' '));
  const plain = '/srv/files verbose acme-prod-20417 Ada Byron /srv/key Asia/Shanghai sales_2026_prod';
  expect(hide('xq-7Hd82kLm0pQz')).toBe('[redacted]');
  expect(hide(plain)).toBe(plain);
  const remote = guardSecrets(launchOf({ url: 'https://example.com/s/a1b2c3d4e5f6g7h8i9j0k/mcp?key=five55' }));
  expect(remote('a1b2c3d4e5f6g7h8i9j0k five55')).toBe('[redacted] [redacted]');
});
