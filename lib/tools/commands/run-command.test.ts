import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { needsSandbox } from '../../../e2e/support/sandbox';
import { scratchFolder } from '../../../e2e/support/scratch';
import { runTool, toolContext } from '../../../e2e/support/tool-context';
import { runConfined } from '../../sandbox/confine';
import { markPort } from '../../sandbox/marked-ports';
import { mayReach } from '../../sandbox/network';
import { homeFolder, homePath } from '../../store/home';
import { readFile } from '../files/read-file';
import { runCommand } from './run-command';

type Ran = { exitCode: number; output: string; note?: string; truncated?: string; message?: string };

function run(workspace: string, command: string, access?: string): Promise<Ran> {
  const running = runTool(runCommand, { command, access }, toolContext(workspace)) as Promise<Ran>;
  return running.catch((error) => (error.data ? { ...error.data, message: error.message } : Promise.reject(error)));
}

/** In a script, so that the sandbox alone is tested, and not what is read from the command line. */
function script(workspace: string, text: string): Promise<Ran> {
  writeFileSync(join(workspace, 'job.sh'), text);
  return run(workspace, 'bash job.sh');
}

async function site(answer: RequestListener = (_, response) => response.end('hello')) {
  const hits: unknown[] = [];
  const server = createServer(answer).on('request', ({ url }) => hits.push(url));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { hits, port, url: `http://127.0.0.1:${port}` };
}

const text = (...path: string[]) => readFileSync(join(...path), 'utf8');
afterEach(() => void vi.unstubAllEnvs());

describe('in the sandbox', () => {
  needsSandbox();

  test('a command writes in its workspace only, and sees neither the home folder nor Reins’s state', async () => {
    const home = scratchFolder({ diary: 'home-words', '.nvm/tool': 'a-toolchain', 'odd [name]*/a': 'own-file' });
    const workspace = join(home, 'odd [name]*');
    vi.stubEnv('HOME', home);
    writeFileSync(homePath('token'), 'state-words');
    const { output } = await script(
      workspace,
      `cat a ~/diary ~/.nvm/tool ${homePath('token')}; touch in ../out ~/.nvm/out`,
    );
    expect(output).toMatch(/own-file.*a-toolchain/s);
    expect(output).not.toMatch(/home-words|state-words/);
    expect([join(workspace, 'in'), join(home, 'out'), join(home, '.nvm/out')].map(existsSync)).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('a workspace inside Reins’s home works, and does not see its neighbours', async () => {
    writeFileSync(join(homeFolder('workspaces', 'other'), 'a'), 'neighbour-words');
    const { output } = await script(homeFolder('workspaces', 'mine'), 'echo own > a; cat a ../other/a');
    expect(output).toMatch(/^own\n/);
    expect(output).not.toContain('neighbour-words');
  });

  test('a read-only command cannot write, whatever it turns out to be', async () => {
    const workspace = scratchFolder({ a: 'a' });
    const request = { workspace, command: 'cat a; touch b', timeoutMs: 30_000, signal: new AbortController().signal };
    expect((await runConfined(request, { readOnly: true })).output).toMatch(/^a/);
    expect(readdirSync(workspace)).toEqual(['a']);
  });

  test('secrets are masked and protected files locked, at any depth, unless the command names them', async () => {
    const workspace = scratchFolder({
      'a/b/c/d/.env': 'env-words',
      'a/b/c/d/AGENTS.md': 'rules',
      '.git/config': 'core',
    });
    const { output } = await script(
      workspace,
      'cd a/b/c/d; cat .env; echo x >> AGENTS.md; rm AGENTS.md; cd -; mv a z; mv .git g; echo x > .git/config',
    );
    expect(output).not.toContain('env-words');
    expect([text(workspace, 'a/b/c/d/AGENTS.md'), text(workspace, '.git/config')]).toEqual(['rules', 'core']);
    await run(workspace, 'cat a/b/c/d/.env > a/b/c/d/AGENTS.md');
    expect(text(workspace, 'a/b/c/d/AGENTS.md')).toBe('env-words');
  });

  test('a secret that is added between commands is masked too', async () => {
    const workspace = scratchFolder({ 'app/a': 'plain' });
    await script(workspace, 'sleep 0.05');
    writeFileSync(join(workspace, 'app/.env'), 'env-words');
    expect((await script(workspace, 'cat app/a app/.env 2>/dev/null')).output).toBe('plain');
  });

  test('a protected path that a script makes is held back under another name, with no placeholder ever there', async () => {
    const workspace = scratchFolder();
    const { output, note } = await script(
      workspace,
      'ls -A; mkdir .vscode; echo x > .vscode/tasks.json; echo y > AGENTS.md',
    );
    expect(output).toBe('job.sh\n');
    expect(readdirSync(workspace).sort()).toEqual(['.vscode.held', 'AGENTS.md.held', 'job.sh']);
    expect(note).toContain('AGENTS.md.held');
    await run(workspace, 'echo y > AGENTS.md');
    expect(text(workspace, 'AGENTS.md')).toBe('y\n');
  });

  test.runIf(process.platform === 'linux')(
    'too many protected paths are refused at once, unless one holds the rest',
    async () => {
      const among = (folder: string) =>
        scratchFolder(Object.fromEntries(Array.from({ length: 1501 }, (_, i) => [`${folder}/${i}/AGENTS.md`, 'x'])));
      await expect(run(among('packages'), 'touch a')).rejects.toThrow(/guard 1501 protected files.*smaller folder/);
      const held = among('.agents');
      expect((await script(held, 'touch a; echo y > .agents/7/AGENTS.md')).output).toMatch(/Read-only/);
      expect([text(held, 'a'), text(held, '.agents/7/AGENTS.md')]).toEqual(['', 'x']);
    },
  );

  test('closing its folder does not hide one', async () => {
    const workspace = scratchFolder();
    await script(workspace, 'mkdir -p a/b c; touch a/b/AGENTS.md c/AGENTS.md; chmod 100 a/b a; chmod 400 c');
    expect(['a/b', 'c'].flatMap((folder) => readdirSync(join(workspace, folder)))).toEqual([
      'AGENTS.md.held',
      'AGENTS.md.held',
    ]);
  });

  test('git commits as the user, and that opens no hooks', async () => {
    vi.stubEnv('HOME', scratchFolder({ '.gitconfig': '[user]\nname = Test User\nemail = user@example.test\n' }));
    const workspace = scratchFolder({ a: 'a' });
    await run(workspace, 'git init -q');
    expect((await run(workspace, 'git status --short')).output).toBe('?? a\n');
    writeFileSync(join(workspace, 'job.sh'), 'touch .git/hooks/pre-push; echo .. > .git/commondir');
    await run(workspace, 'git add a && git commit -qm one; bash job.sh');
    expect(['hooks/pre-push', 'commondir'].filter((name) => existsSync(join(workspace, '.git', name)))).toEqual([]);
    expect((await run(workspace, 'git log --format=%an')).output).toBe('Test User\n');
  });

  test('Python and npm test run, with temporary files', async () => {
    const workspace = scratchFolder({
      'a.py': 'import tempfile\nwith tempfile.TemporaryFile() as f: print(f.write(b"abc"))',
      'package.json': '{"scripts": {"test": "node -p 6*7"}}',
    });
    expect(await run(workspace, 'python3 a.py && npm test --silent')).toEqual({ exitCode: 0, output: '3\n42\n' });
  });

  test('a grant reaches the network for that command alone, and never Reins’s port', async () => {
    const [open, own] = [await site(), await site()];
    vi.stubEnv('PORT', String(own.port));
    const workspace = scratchFolder();
    const granted = run(
      workspace,
      `curl -s ${open.url}/granted ${own.url} http://localhost:${own.port}; echo $http_proxy > proxy; until [ -e done ]; do sleep 0.02; done`,
      'network',
    );
    await vi.waitUntil(() => existsSync(join(workspace, 'proxy')), { timeout: 30_000 });
    const other = await run(
      workspace,
      `touch began; curl -sS ${open.url}/direct; curl -sS -x "$(cat proxy)" ${open.url}/borrowed; s=$?; touch done; exit $s`,
    );
    expect((await granted).output).toMatch(/^hello/);
    expect([open.hits, own.hits]).toEqual([['/granted'], []]);
    expect(other.message).toContain('set access to "network"');
  });

  test.runIf(process.platform === 'linux')('nor the port of another Reins, which would pair with it', async () => {
    const [open, other] = [await site(), await site()];
    await markPort(other.port);
    await run(scratchFolder(), `curl -s --proxytunnel ${open.url} ${other.url}; curl -s ${other.url}`, 'network');
    expect([open.hits, other.hits]).toEqual([['/'], []]);
  });

  test.runIf(process.platform === 'linux')('a model is told why its temporary file has gone', async () => {
    const workspace = scratchFolder();
    await run(workspace, 'echo kept > /tmp/reins-draft.txt');
    expect((await run(workspace, 'cat /tmp/reins-draft.txt')).message).toContain('/tmp is emptied');
    expect((await run(workspace, `cat ${workspace}/absent.txt`)).message).toBe('Exit code 1.');
  });

  test('npm installs from a registry once the network is granted, and says so until then', async () => {
    const source = scratchFolder({
      'package/package.json': '{"name":"tiny","version":"1.0.0"}',
      'package/index.js': 'module.exports=42',
    });
    const tarball = execFileSync('tar', ['czf', '-', 'package'], { cwd: source });
    const { url } = await site((request, response) => {
      const version = { name: 'tiny', version: '1.0.0', dist: { tarball: `${url}/tiny.tgz` } };
      const listing = { name: 'tiny', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } };
      response.end(request.url?.endsWith('.tgz') ? tarball : JSON.stringify(listing));
    });
    const install = `npm install tiny --registry ${url} --no-audit --loglevel error >/dev/null && node -p 'require("tiny")'`;
    expect((await run(scratchFolder({ 'package.json': '{}' }), install)).message).toBe(
      'Exit code 1. If it needs the network, set access to "network".',
    );
    expect(await run(scratchFolder({ 'package.json': '{}' }), install, 'network')).toEqual({
      exitCode: 0,
      output: '42\n',
    });
  });
});

test('link-local addresses are beyond any grant', async () => {
  const hosts = ['169.254.0.1', '[fe80::1]', '::ffff:169.254.0.1', '192.0.2.1', 'example.test'];
  expect(await Promise.all(hosts.map((host) => mayReach(host, 80)))).toEqual([false, false, false, true, true]);
});

test('a long output gives its end, and the rest can be read', async () => {
  const workspace = scratchFolder();
  const { output, truncated = '' } = await run(workspace, 'seq 50000');
  expect([output.endsWith('\n50000\n'), output.split('\n').length]).toEqual([true, 2000]);
  const path = truncated.split(' ').at(-1);
  expect(await runTool(readFile, { path, offset: 7, limit: 1 }, toolContext(workspace))).toMatchObject({
    content: '7\n',
  });
  await expect(runTool(readFile, { path }, toolContext(workspace, { sessionId: 'another' }))).rejects.toMatchObject({
    code: 'not_found',
  });
});

test('a failure and a time-out keep their output', async () => {
  const context = toolContext(scratchFolder());
  await expect(runTool(runCommand, { command: 'echo no; exit 2' }, context)).rejects.toMatchObject({
    code: 'failed',
    data: { exitCode: 2, output: 'no\n' },
  });
  await expect(runTool(runCommand, { command: 'sleep 9', timeout_s: 0.2 }, context)).rejects.toMatchObject({
    code: 'timeout',
    data: { exitCode: null },
  });
});
