import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/scratch';
import { runTool, toolContext } from '../../../e2e/support/tool-context';
import type { JsonObject } from '../../core/json';
import { addSecret } from '../../store/secrets';
import type { Tool } from '../tool';
import { deleteFile } from './delete-file';
import { diffPreview } from './diff';
import { editFile } from './edit-file';
import { moveFile } from './move-file';
import { replaceText } from './replace';
import { writeFile } from './write-file';

function workspaceOf(files: Record<string, string | Uint8Array>) {
  const context = toolContext(scratchFolder(files));
  const at = (path: string) => join(context.workspace, path);
  return {
    context,
    at,
    bytes: (path: string) => readFileSync(at(path)),
    run: (tool: Tool, args: JsonObject) => runTool(tool, args, context),
    prepare: async (tool: Tool, args: JsonObject) => (await tool.prepare?.(args, context)) ?? {},
  };
}

describe('what asks', () => {
  const { context, prepare } = workspaceOf({
    old: 'a',
    own: 'a',
    '.env': 'A=a',
    'AGENTS.md': 'a',
    'repo/.git/HEAD': '',
    'app/.env': '',
    'ci/workflows/a.yml': '',
  });
  context.state.created.add('own').add('AGENTS.md');

  test.each<[Tool, JsonObject, string | undefined]>([
    [writeFile, { path: 'new/file', content: '' }, undefined],
    [writeFile, { path: 'own', content: '' }, undefined],
    [writeFile, { path: 'old', content: '' }, 'overwrite'],
    [writeFile, { path: 'x/.vscode/tasks.json', content: '' }, 'protected'],
    [editFile, { path: 'AGENTS.md', old_text: 'a', new_text: 'b' }, 'protected'],
    [editFile, { path: '.env', old_text: 'a guess', new_text: 'b' }, 'secret'],
    [deleteFile, { path: 'ci' }, 'delete'],
    [deleteFile, { path: 'repo' }, 'protected'],
    [deleteFile, { path: 'app' }, 'secret'],
    [moveFile, { from: 'old', to: 'new' }, 'move'],
    [moveFile, { from: '.env', to: 'plain.txt' }, 'secret'],
    [moveFile, { from: 'ci', to: '.github' }, 'protected'],
  ])('case %#: %j', async (tool, args, reason) => expect((await prepare(tool, args)).ask).toBe(reason));

  test('a secret’s lines are on no card', async () => {
    const preview = await (await prepare(writeFile, { path: '.env', content: 'B=b' })).preview?.();
    expect(preview).toMatchObject({ kind: 'files', action: 'replace' });
  });
});

test.each<[Tool, JsonObject]>([
  [writeFile, { path: 'd/a', content: 'x' }],
  [editFile, { path: 'd/a', old_text: 'a', new_text: 'x' }],
  [deleteFile, { path: 'd' }],
  [moveFile, { from: 'd', to: 'e' }],
])('a fingerprint changes when the file does, and only then (%#)', async (tool, args) => {
  const { at, prepare } = workspaceOf({ 'd/a': 'a', other: '' });
  const { fingerprint } = await prepare(tool, args);
  writeFileSync(at('other'), 'changed');
  expect((await prepare(tool, args)).fingerprint).toBe(fingerprint);
  writeFileSync(at('d/a'), 'a, then more');
  expect((await prepare(tool, args)).fingerprint).not.toBe(fingerprint);
});

describe('edit_file', () => {
  test.each(['utf-8', 'utf-16le', 'utf-16be', 'gb18030'])(
    'keeps %s, its mark, line ends and mode',
    async (encoding) => {
      const text = `${encoding === 'gb18030' ? '' : '\uFEFF'}姓名,城市\r\n张三,北京\r\n李四,上海\n`;
      const { at, bytes, run } = workspaceOf({ a: iconv.encode(text, encoding) });
      chmodSync(at('a'), 0o751);
      await run(editFile, { path: 'a', old_text: '城市\n张三', new_text: '$&\n王五' });
      expect(bytes('a')).toEqual(
        iconv.encode(
          text.replace('城市\r\n张三', () => '$&\r\n王五'),
          encoding,
        ),
      );
      expect([statSync(at('a')).mode & 0o777, readdirSync(at('.'))]).toEqual([0o751, ['a']]);
    },
  );

  test('refuses what the encoding cannot hold, and a file that would not survive', async () => {
    const damaged = Buffer.concat([Buffer.from('张三在北京工作 a'), Buffer.from([0xff])]);
    const { run } = workspaceOf({ latin: iconv.encode('un café à Genève', 'windows-1252'), damaged });
    await expect(run(editFile, { path: 'latin', old_text: 'un', new_text: '一' })).rejects.toThrow(/lacks a character/);
    await expect(run(editFile, { path: 'damaged', old_text: 'a', new_text: 'b' })).rejects.toThrow(/would damage/);
  });

  test('names the places of a repeated text, and quotes the nearest to a missing one', () => {
    expect(() => replaceText('a\nb\na\n', 'a', 'c', false)).toThrow('2 times (lines 1, 3)');
    expect(() => replaceText('aaa', 'aa', 'c', false)).toThrow('2 times');
    expect(() => replaceText('x\n\treturn total;\n', '  return totals;', '', false)).toThrow(
      'line 2:\n\treturn total;',
    );
    const line = 'export const atLeast = (a, b, loose) => compare(a, b, loose) > 0;';
    expect(() => replaceText(`x\n${line}`, 'compare(a, b)  > 0', '', false)).toThrow(`line 2:\n${line}`);
  });

  test('forgives trailing spaces and the style of quotes, but not indentation', () => {
    expect(replaceText('a\r\nsay “hi”  \r\nb', 'say "hi"\n', 'bye\n', false).text).toBe('a\r\nbye\r\nb');
    expect(() => replaceText('a\n  b\n', 'a\nb', '', false)).toThrow(/not in the file/);
  });

  test('with all, it is a plain replacement in either kind of line end', async () => {
    const text = (minLength: number) => fc.string({ unit: fc.constantFrom('a', 'b', '\n'), minLength, maxLength: 8 });
    await fc.assert(
      fc.property(text(0), text(1), text(0), text(0), fc.constantFrom('\n', '\r\n'), (start, old, end, next, eol) => {
        const plain = `${start}${old}${end}\n`;
        const result = replaceText(plain.replaceAll('\n', eol), old, next, true);
        expect(result.text).toBe(plain.replaceAll(old, next).replaceAll('\n', eol));
      }),
      { numRuns: 500 },
    );
  });
});

describe('write_file', () => {
  test('replaces a file in the encoding that it had', async () => {
    const { bytes, run } = workspaceOf({ a: iconv.encode('姓名,城市\n张三,北京\n', 'gbk') });
    await run(writeFile, { path: 'a', content: '上海' });
    expect(bytes('a')).toEqual(iconv.encode('上海', 'gbk'));
  });

  test('will not write the mark of a hidden key over the key', async () => {
    addSecret('sk-test-0123456789abcdef');
    const { run } = workspaceOf({ a: 'key=sk-test-0123456789abcdef', b: '' });
    await expect(run(writeFile, { path: 'a', content: 'key=[redacted]\n' })).rejects.toThrow(/would erase/);
    await expect(run(writeFile, { path: 'b', content: 'key=[redacted]\n' })).resolves.toBeDefined();
  });

  test('says why text cannot be a Word file, or go under a file', async () => {
    const { run } = workspaceOf({ a: '' });
    await expect(run(writeFile, { path: 'r.docx', content: 'x' })).rejects.toThrow(/find_tools/);
    await expect(run(writeFile, { path: 'a/b', content: 'x' })).rejects.toMatchObject({ name: 'ToolError' });
  });
});

describe('a diff', () => {
  test('turns the old text into the new', async () => {
    const lines = fc.array(fc.constantFrom('a\n', 'b\n', 'ab\n', '\n'), { maxLength: 14 }).map((each) => each.join(''));
    await fc.assert(
      fc.property(lines, lines, lines, lines, async (start, old, next, end) => {
        const preview = await diffPreview('a', start + old + end, start + next + end, 10_000);
        if (preview.kind !== 'diff' || old === next) return;
        expect(applyPatch(start + old + end, `${preview.patch}\n`)).toBe(start + next + end);
      }),
      { numRuns: 300 },
    );
  });

  test('of a whole large file shows both sides, and counts them', async () => {
    const text = (word: string) => Array.from({ length: 20_000 }, (_, i) => `${word} ${i}\n`).join('');
    const preview = await diffPreview('a', text('old'), text('new'), 2000);
    expect(preview).toMatchObject({
      added: 20_000,
      removed: 20_000,
      truncated: true,
      patch: expect.stringMatching(/-old 0.*\+new 0/s),
    });
  });

  test('of one huge line shows the place that changed', async () => {
    const line = (word: string) => `${'x'.repeat(50_000)} ${word} ${'y'.repeat(50_000)}`;
    expect(await diffPreview('a', line('old'), line('new'), 2000)).toMatchObject({
      truncated: true,
      patch: expect.stringMatching(/ old .* new /s),
    });
  });
});

test('deleting a link leaves its target, and the workspace itself cannot go', async () => {
  const { at, run } = workspaceOf({ 'd/a': 'a' });
  symlinkSync('d', at('link'));
  await run(deleteFile, { path: 'link/' });
  expect([existsSync(at('link')), existsSync(at('d/a'))]).toEqual([false, true]);
  await expect(run(deleteFile, { path: 'd/..' })).rejects.toMatchObject({ code: 'denied' });
});

test('a move goes into a folder, and never over a file', async () => {
  const { run } = workspaceOf({ a: 'a', b: 'b', 'd/c': 'c' });
  await expect(run(moveFile, { from: 'a', to: 'b' })).rejects.toMatchObject({ code: 'conflict' });
  await expect(run(moveFile, { from: 'd', to: 'd/e' })).rejects.toThrow(/inside it/);
  expect(await run(moveFile, { from: 'a', to: 'd' })).toEqual({ from: 'a', to: 'd/a' });
  expect(await run(moveFile, { from: 'b', to: 'new/' })).toEqual({ from: 'b', to: 'new/b' });
});
