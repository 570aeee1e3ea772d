import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/scratch';
import { assess } from './assess';

const workspace = scratchFolder({ 'a.txt': '', '.env': '', 'app/.env.local': '', 'AGENTS.md': '', '.git/config': '' });
const outside = scratchFolder({ note: '' });
symlinkSync(outside, join(workspace, 'link'));

test.each([
  'ls -la',
  'cat a.txt AGENTS.md | sort -r | uniq -c | head -5',
  'cd app && wc -l *.py 2>/dev/null',
  'grep -rn "/api/users" . 2>&1',
  'git status --short; git log --oneline -5; git branch -a',
  "sed -n '1,20p' a.txt",
  "find . -name '*.py' -not -path './.git/*'",
  'python3 --version; node -v',
  "sed -n '1,5p;9p' a.txt",
  'git merge-base HEAD main; git config user.name; git stash show -p',
  'git branch -a --contains HEAD; git tag -l "v*" --sort=-v:refname',
])('%s runs unasked, and read-only', (command) => {
  const { ask, allowance } = assess(workspace, command, 'sandboxed', true);
  expect([ask, allowance?.readOnly]).toEqual([undefined, true]);
});

test.each([
  'ls > a.txt',
  'find . -delete',
  'sed -i s/a/b/ a.txt',
  "sed -n 'w b' a.txt",
  'sort -ro a.txt a.txt',
  'sort --out=b a.txt',
  'uniq a.txt b.txt',
  'cat a.txt | tee b',
  'ls $(touch b)',
  'A=1 ls',
  './ls',
  'ls &',
  'ls "',
  'rg --pre x y',
  `cat ${outside}/note`,
  'cat link/note',
  'cd; ls',
  'tar cf a.tar --exclude=.git --exclude .env .',
  "sed -n '1p;w b' a.txt",
  'python3 -v',
])('%s asks', (command) => expect(assess(workspace, command, 'sandboxed', true).ask).toBe('command'));

test.each([
  ['git commit -am "Fix it" && git tag v1', 'irreversible'],
  ['git branch -v new', 'irreversible'],
  ['git tag -a v1', 'irreversible'],
  ['git config user.name Ada', 'protected'],
  ['git reflog expire --all', 'protected'],
  ['git checkout main', 'protected'],
  ['git diff --output=b', 'protected'],
  ['echo x >> .git/config', 'protected'],
  ['bash -c "echo x > AGENTS.md"', 'protected'],
  ['(echo x) > AGENTS.md', 'protected'],
  ['cd .github && touch workflows/a.yml', 'protected'],
  ['cat .env', 'secret'],
  ['cd app && node --env-file=.env.local a.js', 'secret'],
  ['git show HEAD:.env', 'secret'],
  ['env A=1 sudo ls', 'elevation'],
  ['git -C app push', 'publishing'],
  ['npm test && npm publish', 'publishing'],
])('%s asks as %s', (command, reason) => expect(assess(workspace, command, 'sandboxed', true).ask).toBe(reason));

test('the network and leaving the sandbox ask apart, even for a read', () => {
  expect(assess(workspace, 'ls', 'network', true)).toMatchObject({ ask: 'network', allowance: { network: true } });
  expect(assess(workspace, 'ls', 'unsandboxed', true)).toEqual({ ask: 'leave_sandbox' });
});

test('with no sandbox, every command asks', () => {
  for (const command of ['ls', 'touch b', 'git commit'])
    expect(assess(workspace, command, 'sandboxed', false)).toEqual({ ask: 'no_sandbox' });
  expect(assess(workspace, 'cat .env', 'sandboxed', false)).toEqual({ ask: 'secret' });
});

test('only what is named is opened', () => {
  const { allowance } = assess(workspace, 'cp .env AGENTS.md', 'sandboxed', true);
  expect(['AGENTS.md', '.git'].map((path) => allowance?.unlocks?.(path))).toEqual([true, false]);
  expect(['.env', 'app/.env.local'].map((path) => allowance?.reveals?.(path))).toEqual([true, false]);
  expect(assess(workspace, 'cp -r . app', 'sandboxed', true).allowance?.reveals?.('app/.env.local')).toBe(false);
});
