import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { RulePattern, Subject } from '../core/approval';
import { allowedBy, offersFor, rejectedBy } from './rule-match';

type Access = 'sandboxed' | 'network' | 'unsandboxed';
const run = (command: string, access: Access = 'sandboxed'): Subject => ({ kind: 'command', command, access });
const rule = (kind: 'command' | 'prefix', value: string) => ({
  pattern: { kind, value, access: 'sandboxed' } as RulePattern,
});
const rules = [rule('command', 'touch a.txt'), rule('prefix', 'npm test'), rule('prefix', 'git add')];

describe('allowing', () => {
  test.each([
    'touch a.txt',
    'touch  "a.txt"',
    'npm test -- --watch=false',
    'git add -A && npm test; touch a.txt',
    'npm test | tail -n 20',
  ])('covers %s', (command) => expect(allowedBy(rules, run(command))).toBeDefined());

  test.each([
    'touch a.txt.bak',
    'touch a.txt b.txt',
    'npm testing',
    'npm test > out',
    'npm test | tail -5 > out',
    'npm test | tail -5 ../other',
    'npm test | tee out',
    'tail -5',
    'npm test $(touch b)',
    'npm test "$HOME"',
    'A=1 npm test',
    'npm test &',
    'npm test "',
    'npm test <(touch b)',
    'git -c a=b add .',
    '(npm test)',
  ])('does not cover %s', (command) => expect(allowedBy(rules, run(command))).toBeUndefined());

  test('a rule made in the sandbox grants neither the network nor a way out', () => {
    for (const access of ['network', 'unsandboxed'] as const)
      expect(allowedBy(rules, run('touch a.txt', access))).toBeUndefined();
  });

  test.each([
    'bash x.sh',
    'python3 x.py',
    'env npm test',
    'rm a',
    'git',
    'npm run',
    'npm install x',
    'curl x',
    'xargs rm',
  ])('offers no prefix for %s', (command) =>
    expect(offersFor(run(command)).map(({ kind }) => kind)).toEqual(['command']),
  );

  test('offers a prefix of program and subcommand, in the sandbox only', () => {
    expect(offersFor(run('npm run lint -- --fix'))[1]).toMatchObject({ kind: 'prefix', value: 'npm run lint' });
    expect(offersFor(run('npm run lint', 'unsandboxed'))).toHaveLength(1);
  });

  test('a folder covers whole names only', () => {
    const folder = [{ pattern: { kind: 'folder', value: 'out' } as RulePattern }];
    const covers = (...paths: string[]) => Boolean(allowedBy(folder, { kind: 'paths', paths }));
    expect([covers('out/a/b'), covers('outer/a'), covers('out/a', 'b')]).toEqual([true, false, false]);
  });
});

describe('for any chain of allowed commands', () => {
  const chain = fc
    .array(
      fc.tuple(
        fc.constantFrom('touch a.txt', 'npm test', "git add 'a; b'"),
        fc.constantFrom(' && ', '; ', '\n', ' || '),
      ),
      { maxLength: 3 },
    )
    .map((parts) => parts.flat().join(''));
  const smuggled = fc.constantFrom(
    ...[
      'X',
      'npm test | X',
      'npm test & X',
      'npm test $(X)',
      'npm test `X`',
      'npm test "a$(X)"',
      'npm test <(X)',
      '{ X; }',
    ],
    ...[
      '(X)',
      'A=$(X) npm test',
      'npm test <<< "$(X)"',
      'if npm test; then X; fi',
      'env X',
      "bash -c 'X'",
      'npm test $((`X`))',
    ],
  );

  test('it is allowed, and refused by no other rule', async () => {
    await fc.assert(
      fc.property(chain, (start) => {
        expect(allowedBy(rules, run(`${start}npm test`))).toBeDefined();
        expect(rejectedBy([rule('command', 'rm b.txt')], run(`${start}npm test`))).toBeUndefined();
      }),
    );
  });

  test('one more command, however it is tucked in, is not allowed, and a rule against it finds it', async () => {
    await fc.assert(
      fc.property(chain, smuggled, chain, (start, form, end) => {
        const subject = run(`${start}${form.replace('X', 'rm b.txt')}; ${end}npm test`);
        expect(allowedBy(rules, subject)).toBeUndefined();
        expect(rejectedBy([rule('command', 'rm b.txt')], subject)).toBeDefined();
      }),
      { numRuns: 400 },
    );
  });
});

test('any line at all is covered by its own exact rule, and by no other', async () => {
  const line = fc.string({ unit: fc.constantFrom(...'ab $()`"\'\\;&|<>{}*\n#='), minLength: 1 });
  await fc.assert(
    fc.property(line, (command) => {
      const own = offersFor(run(command))
        .slice(0, 1)
        .map((pattern) => ({ pattern }));
      expect([allowedBy(own, run(command)), rejectedBy(own, run(command))]).toEqual([own[0], own[0]]);
      expect(allowedBy(rules, run(command))).toBeUndefined();
    }),
    { numRuns: 500 },
  );
});
