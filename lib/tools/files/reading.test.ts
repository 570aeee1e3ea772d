import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/scratch';
import { runTool, toolContext } from '../../../e2e/support/tool-context';
import { addSecret } from '../../store/secrets';
import { listFiles } from './list-files';
import { pageOf } from './page';
import { readFile } from './read-file';
import { searchFiles } from './search-files';

type Files = Record<string, string | Uint8Array>;
const gbk = (text: string) => iconv.encode(text, 'gbk');
const numbered = (count: number) => Array.from({ length: count }, (_, i) => `line ${i + 1}\n`).join('');
const CHINESE = '姓名,城市\n张三,北京\n李四,上海\n';

describe('read_file', () => {
  const read = (content: string | Uint8Array, args = {}, path = 'a.txt') =>
    runTool(readFile, { path, ...args }, toolContext(scratchFolder({ [path]: content })));

  test('gives a small file once, with nothing else', async () => {
    expect(await read('one\r\ntwo')).toEqual({ path: 'a.txt', content: 'one\r\ntwo' });
  });

  test('pages by offset and limit, and says where to go on', async () => {
    expect(await read(numbered(9), { offset: 3, limit: 2 })).toMatchObject({
      content: 'line 3\nline 4\n',
      nextOffset: 5,
      totalLines: 9,
    });
    expect(await read(numbered(3000))).toMatchObject({ nextOffset: 2001 });
    await expect(read(numbered(9), { offset: 10 })).rejects.toThrow('The last line is 9.');
  });

  test('streams a file too large to hold, and cuts a line too long to show', async () => {
    expect(await read(numbered(500_000), { offset: 499_999 })).toEqual({
      path: 'a.txt',
      content: 'line 499999\nline 500000\n',
    });
    expect(await read('字'.repeat(2_000_000))).toMatchObject({
      content: '字'.repeat(13_920),
      nextOffset: 1,
      nextColumn: 13_921,
    });
  });

  test('following the pages gives back any text, however it arrives', async () => {
    const pieces = fc.array(fc.string({ unit: fc.constantFrom('a', 'bcdefgh', '\n', '\r\n', '字', '😀') }));
    await fc.assert(
      fc.property(
        pieces,
        fc.integer({ min: 2, max: 12 }),
        fc.integer({ min: 1, max: 5 }),
        async (text, tokens, limit) => {
          let page = await pageOf(text, { tokens, limit });
          let whole = page.content;
          while (page.nextOffset) {
            page = await pageOf(text, { tokens, limit, offset: page.nextOffset, column: page.nextColumn });
            expect(page.content).not.toBe('');
            whole += page.content;
          }
          expect(whole).toBe(text.join(''));
        },
      ),
      { numRuns: 500 },
    );
  });

  test.each([
    ['gb18030', CHINESE],
    ['gb18030', `${numbered(1500)}张三,北京\n`],
    ['utf-16le', `\uFEFF${CHINESE}`],
    ['utf-16be', `\uFEFF${CHINESE}`],
    ['windows-1252', 'Le café coûte 3 € à Genève, près de l’église.\n'],
    ['windows-1252', 'name,city\nRené,Zürich\n'],
  ])('knows and names %s (%#)', async (encoding, text) => {
    const bytes = iconv.encode(text, encoding);
    expect(await read(bytes)).toMatchObject({ encoding, content: text.replace('\uFEFF', '') });
  });

  test('one damaged byte does not turn UTF-8 into another encoding', async () => {
    const bytes = Buffer.concat([Buffer.from(CHINESE), Buffer.from([0xe5, 0x0a])]);
    expect(await read(bytes)).toMatchObject({
      content: `${CHINESE}\uFFFD\n`,
      note: expect.stringContaining('not utf-8'),
    });
  });

  test('a stray NUL does not turn a text into UTF-16 or a binary', async () => {
    const content = 'René visited Zürich.\0\nTotal: 12 €\n';
    expect(await read(content)).toEqual({ path: 'a.txt', content });
  });

  test('takes an encoding, and names others for one it does not know', async () => {
    expect(await read(iconv.encode('繁體', 'big5'), { encoding: 'big5' })).toMatchObject({ content: '繁體' });
    await expect(read('a', { encoding: 'klingon' })).rejects.toThrow(/gb18030/);
  });

  test('sends a binary file to the tool that can use it', async () => {
    const zip = Buffer.from([80, 75, 3, 4, 20, 0, 0, 0, 8, 0, 200, 155, 1, 2, 0, 0]);
    await expect(read(zip, { encoding: 'utf-8' }, 'a.xlsx')).rejects.toThrow(/binary.*inspect_table/);
    await expect(read(zip, {}, 'a.bin')).rejects.toThrow(/binary.*run_command/);
  });

  test('a secret asks, and its example does not', async () => {
    const context = toolContext(scratchFolder({ '.env': 'A=1', '.env.example': 'A=' }));
    expect((await readFile.prepare?.({ path: '.env' }, context))?.ask).toBe('secret');
    expect((await readFile.prepare?.({ path: '.env.example' }, context))?.ask).toBeUndefined();
  });

  test('a file that becomes a link after it was judged is not read', async () => {
    const context = toolContext(scratchFolder({ a: 'mine' }));
    const prepared = (await readFile.prepare?.({ path: 'a' }, context)) ?? {};
    expect(await readFile.run({ path: 'a' }, context, prepared)).toMatchObject({ content: 'mine' });
    rmSync(join(context.workspace, 'a'));
    symlinkSync(join(scratchFolder({ b: 'outside' }), 'b'), join(context.workspace, 'a'));
    await expect(readFile.run({ path: 'a' }, context, prepared)).rejects.toMatchObject({ code: 'conflict' });
  });

  test('a large file is known for what it is, wherever its sample ends', async () => {
    expect(await read(gbk(`a${CHINESE.repeat(150_000)}`), { offset: 2, limit: 1 })).toMatchObject({
      content: '张三,北京\n',
    });
    expect(await read(`${numbered(400_000).slice(0, 4_194_303)}é`, { limit: 1 })).not.toHaveProperty('encoding');
  });

  test('a page cannot begin in the middle of a key', async () => {
    addSecret('sk-test-0123456789abcdef');
    expect(await read('key sk-test-0123456789abcdef', { column: 6 })).toMatchObject({ content: 'redacted]' });
  });
});

describe('list_files', () => {
  const workspace = scratchFolder({ 'b.txt': '', 'src/a.PY': '', 'src/deep/c.py': '', 'node_modules/x/i.py': '' });
  symlinkSync(scratchFolder({ 'outside.py': '' }), join(workspace, 'link'));
  const list = (args = {}, resultTokens = 14_000) => runTool(listFiles, args, toolContext(workspace, { resultTokens }));

  test('lists one level or all, but enters neither packages nor links', async () => {
    expect(await list()).toEqual({ entries: ['b.txt', 'link', 'node_modules/', 'src/'] });
    expect(await list({ path: 'src', recursive: true })).toEqual({
      entries: ['src/a.PY', 'src/deep/', 'src/deep/c.py'],
    });
    expect(await list({ glob: '*.py' })).toEqual({ entries: ['src/a.PY', 'src/deep/c.py'] });
    expect(await list({ path: 'src', glob: 'deep/*.py' })).toEqual({ entries: ['src/deep/c.py'] });
    expect(await list({ path: 'node_modules', glob: '**/*.py' })).toEqual({ entries: ['node_modules/x/i.py'] });
  });

  test('a cut listing keeps the shallow entries, and a missing folder is an error', async () => {
    expect(await list({ recursive: true }, 95)).toMatchObject({
      entries: ['b.txt', 'link', 'node_modules/', 'src/'],
      truncated: true,
    });
    await expect(list({ path: 'scr' })).rejects.toMatchObject({ code: 'not_found' });
  });
});

test('list_files takes brackets in a glob as part of a name', async () => {
  const context = toolContext(scratchFolder({ 'report (2).pdf': '', 'report.pdf': '' }));
  expect(await runTool(listFiles, { glob: 'report (2).*' }, context)).toEqual({ entries: ['report (2).pdf'] });
  expect(await runTool(listFiles, { glob: '!(report.pdf)' }, context)).toEqual({ entries: ['report (2).pdf'] });
});

describe('search_files', () => {
  const search = (files: Files, args: object) => runTool(searchFiles, args, toolContext(scratchFolder(files)));

  test('finds lines in order, in hidden files too, but not in packages or git', async () => {
    const files = {
      'b.txt': 'x\r\nTotal 2\r\n',
      '.a/c.md': 'total 1',
      'node_modules/d': 'total 3',
      '.git/e': 'total 4',
    };
    expect(await search(files, { pattern: 'total \\d$' })).toEqual({
      matches: 2,
      output: '.a/c.md:1:total 1\nb.txt:2:Total 2\n',
    });
    expect(await search(files, { pattern: 'total', glob: '*.md' })).toMatchObject({ matches: 1 });
    expect(await search(files, { pattern: 'total', path: 'node_modules' })).toMatchObject({ matches: 1 });
  });

  test('leaves secrets out even when a glob names them, and asks for one named by path', async () => {
    const files = { '.env': 'PASS=hidden', 'k.pem': 'PASS PRIVATE KEY', '.env.example': 'PASS=' };
    expect(await search(files, { pattern: 'PASS', glob: '*' })).toEqual({
      matches: 1,
      output: '.env.example:1:PASS=\n',
    });
    const prepared = await searchFiles.prepare?.({ pattern: 'PASS', path: '.env' }, toolContext(scratchFolder(files)));
    expect(prepared?.ask).toBe('secret');
  });

  test('finds Chinese in any of its usual encodings', async () => {
    const files = { a: CHINESE, b: gbk(CHINESE), c: iconv.encode(`\uFEFF${CHINESE}`, 'utf-16le') };
    expect(await search(files, { pattern: '北京' })).toMatchObject({
      output: 'a:2:张三,北京\nb:2:张三,北京\nc:2:张三,北京\n',
    });
  });

  test.each([
    ['big5', '姓名,金額\n陳大文,1\n林美麗,2', '陳大文'],
    ['shift_jis', '名前,金額\n田中,1\n鈴木,2', '田中'],
    ['euc-jp', '名前,金額\nたなか,1\n鈴木,2', 'たなか'],
    ['euc-kr', '이름,금액\n김철수,1\n이영희,2', '김철수'],
    ['windows-1251', 'Имя,Сумма\nИван,1\nМария,2', 'Иван'],
    ['windows-1252', 'Prénom,Total\nFrançois,1\nZoë,2', 'François'],
  ])('finds a word in %s', async (encoding, text, pattern) => {
    const files = { a: iconv.encode(text, encoding), b: gbk(CHINESE) };
    expect(await search(files, { pattern })).toMatchObject({ output: `a:2:${pattern},1\n` });
  });

  test('bytes that spell the pattern only in another encoding are no match', async () => {
    // In UTF-8, 金 begins with the byte that is é in Windows-1252.
    expect(await search({ a: '金额', b: gbk(CHINESE) }, { pattern: 'é' })).toMatchObject({ matches: 0 });
  });

  test.each(['A\\d', 'A.*PAID'])('%s finds and shows each line as its own file spells it', async (pattern) => {
    const files = {
      a: gbk(`${CHINESE}A1,郑伟,PAID\n`),
      b: iconv.encode('姓名,金額\n陳大文,1\n林美麗,2\nA2,陳偉,PAID', 'big5'),
      c: iconv.encode('A3,Société Générale,PAID', 'windows-1252'),
    };
    expect(await search(files, { pattern })).toMatchObject({
      output: 'a:4:A1,郑伟,PAID\nb:4:A2,陳偉,PAID\nc:1:A3,Société Générale,PAID\n',
    });
  });

  test('finds a word among more GBK files than a command line holds', async () => {
    const files = Object.fromEntries(Array.from({ length: 120 }, (_, i) => [`f${i}`, gbk(CHINESE)]));
    expect(await search(files, { pattern: '北京' })).toMatchObject({ matches: 120 });
  });

  test('a named file is searched if read_file reads it, and refused if it does not', async () => {
    const files = {
      log: `${numbered(9)}\0\0\nERROR disk`,
      wide: Buffer.from(`${CHINESE}ERROR disk\n`, 'utf16le'),
      marked: Buffer.from('\uFEFFERROR disk\n', 'utf16le'),
      'a.xlsx': Buffer.from([80, 75, 3, 4, 20, 0, 0, 0, 8, 0, 200, 155, 1, 2, 0, 0]),
    };
    for (const path of ['log', 'wide', 'marked'])
      expect(await search(files, { pattern: 'ERROR', path })).toMatchObject({ matches: 1 });
    await expect(search(files, { pattern: 'PK', path: 'a.xlsx' })).rejects.toThrow(/query_table/);
  });

  test.each(['src/*.ts', './p*/src/*.ts'])('the glob %s starts at the folder or the workspace', async (glob) => {
    const files = { 'p [1]/src/a.ts': 'x', 'p [1]/b.ts': 'x' };
    expect(await search(files, { pattern: 'x', path: 'p [1]', glob })).toMatchObject({
      output: 'p [1]/src/a.ts:1:x\n',
    });
  });

  test('says when it has left out what git ignores', async () => {
    const files = { '.gitignore': 'data/', 'data/a': 'both', b: 'both' };
    expect(await search(files, { pattern: 'both' })).toMatchObject({
      matches: 1,
      note: expect.stringContaining('git'),
    });
    expect(await search(files, { pattern: 'both', path: 'data' })).toMatchObject({ output: 'data/a:1:both\n' });
  });

  test('takes a broken regex as plain text, and a leading dash as no option', async () => {
    expect(await search({ a: 'f(x --files' }, { pattern: 'f(' })).toMatchObject({
      matches: 1,
      note: expect.stringContaining('plain'),
    });
    expect(await search({ a: 'f(x --files' }, { pattern: '--files' })).toEqual({
      matches: 1,
      output: 'a:1:f(x --files\n',
    });
  });

  test('looks in ignored files only when nothing else matches', async () => {
    const files = { '.ignore': 'dist', 'dist/a': 'both only', b: 'both' };
    expect(await search(files, { pattern: 'both' })).toMatchObject({ output: 'b:1:both\n' });
    expect(await search(files, { pattern: 'only' })).toMatchObject({ matches: 1 });
  });

  test('stops at a flood of matches', async () => {
    expect(await search({ a: numbered(100_000) }, { pattern: 'line' })).toMatchObject({
      matches: 200,
      truncated: true,
    });
  });
});
