import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch';
import { homeFolder, homePath } from '../store/home';
import { targetOf } from './access';
import { isProtected, isSecret } from './guarded';
import { checkWorkspace, existingFile, locate, resolvePath } from './paths';

function linkedWorkspace() {
  const root = scratchFolder({ 'work/a/file': 'in', 'work-2/file': 'beside', 'out/file': 'out' });
  const workspace = join(root, 'work');
  const links = { toOut: '../out', toA: 'a', 'a/up': '..', dangling: '../out/new', soon: 'a/new', loop: 'loop' };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(workspace, path));
  return { root, workspace };
}

describe('the resolver', () => {
  const { root, workspace } = linkedWorkspace();

  test.each(['../out/file', '../work-2/file', 'toOut/file', 'toOut/new/deep', 'dangling', join(root, 'out'), '~/x'])(
    'denies %s',
    (path) => expect(() => resolvePath(workspace, path)).toThrow(expect.objectContaining({ code: 'denied' })),
  );

  test.each([
    ['toA/file', 'a/file'],
    ['../work/a/./file', 'a/file'],
    [join(workspace, 'a/up/new/deep'), 'new/deep'],
    ['soon', 'a/new'],
    ['..dots', '..dots'],
  ])('allows %s', (path, relative) => expect(resolvePath(workspace, path).relative).toBe(relative));

  test('a link that leads out can itself be named', () => {
    expect(locate(workspace, 'toOut', { keepLink: true }).relative).toBe('toOut');
  });

  test('refuses a pipe, a circle of links and a NUL', () => {
    execFileSync('mkfifo', [join(workspace, 'pipe')]);
    expect(() => locate(workspace, 'pipe')).toThrow(/pipe or socket/);
    expect(() => locate(workspace, 'loop')).toThrow(/circle/);
    expect(() => locate(workspace, 'a\0b')).toThrow(/NUL/);
  });

  test('whatever it accepts, a write there lands inside the workspace', async () => {
    const name = fc.constantFrom('..', '.', '', 'a', 'up', 'toOut', 'toA', 'dangling', 'soon', 'work', 'work-2', 'new');
    let accepted = 0;
    await fc.assert(
      fc.property(fc.array(name, { minLength: 1, maxLength: 6 }), (names) => {
        let found: ReturnType<typeof locate>;
        try {
          found = locate(workspace, names.join('/'));
        } catch (error) {
          return void expect(error).toMatchObject({ name: 'ToolError' });
        }
        accepted++;
        const made = found.stats
          ? undefined
          : (mkdirSync(dirname(found.absolute), { recursive: true }) ?? found.absolute);
        if (made) writeFileSync(found.absolute, '');
        expect(`${realpathSync(found.absolute)}/`.startsWith(`${workspace}/`)).toBe(true);
        expect(resolvePath(workspace, found.relative).absolute).toBe(found.absolute);
        if (made) rmSync(made, { recursive: true });
      }),
      { numRuns: 600 },
    );
    expect(accepted).toBeGreaterThan(100);
  });

  test('a missing file names the nearest', async () => {
    const folder = scratchFolder({ 'src/main.py': '', 'notes.txt': '' });
    await expect(existingFile(folder, 'mian.py')).rejects.toThrow(/Nearest: src\/main\.py$/);
  });
});

test('the home folder, the root and Reins’s state are no workspaces, but its workspaces are', () => {
  for (const folder of [
    homedir(),
    '/',
    homePath(),
    dirname(homePath()),
    homeFolder('blobs'),
    homeFolder('workspaces'),
  ]) {
    expect(() => checkWorkspace(folder), folder).toThrow(/^workspace: /);
  }
  expect(checkWorkspace(homeFolder('workspaces', 'one'))).toBe(homePath('workspaces', 'one'));
});

describe('guarded paths', () => {
  test('protection holds at any depth and in any spelling', () => {
    const guarded = [
      '.git/hooks/x',
      'a/b/.GIT/config',
      'Agents.md',
      'x/.github/workflows/ci.yml',
      '.git./x',
      '.g\u200cit/x',
    ];
    expect(guarded.filter((path) => !isProtected(path))).toEqual([]);
    expect(['.gitignore', 'workflows/a.yml', '.github/README.md', 'my-agents.md'].filter(isProtected)).toEqual([]);
  });

  test('secrets are known by name, or for shared endings by content', () => {
    const folder = scratchFolder({ 'a.pem': '-----BEGIN PRIVATE KEY-----', 'b.pem': '-----BEGIN CERTIFICATE-----' });
    const secret = ['.env', 'x/.ENV.local', 'prod.env', 'id_rsa', '.ssh/config', 'a.pem'];
    const plain = ['.env.example', 'id_rsa.pub', 'b.pem', '.env/lib/site.py', 'environment.ts'];
    expect([...secret, ...plain].filter((path) => isSecret(folder, path))).toEqual(secret);
  });

  test('a link is as guarded as what it leads to', () => {
    const folder = scratchFolder({ '.env': 'A=1', 'AGENTS.md': '' });
    symlinkSync('.env', join(folder, 'one.txt'));
    symlinkSync('AGENTS.md', join(folder, 'two.txt'));
    expect([targetOf(folder, 'one.txt').secret, targetOf(folder, 'two.txt').protected]).toEqual([true, true]);
  });
});
