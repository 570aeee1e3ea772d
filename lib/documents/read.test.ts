import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, FootnoteReferenceRun, Header, Packer, Paragraph, Table, TableCell, TableRow, TextRun } from 'docx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import PptxGenJS from 'pptxgenjs';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch';
import { pdfOf, textAt } from './fixtures/pdf';
import { isDocument, readDocument } from './read';

const never = new AbortController().signal;
const saved = (name, bytes) => join(scratchFolder({ [name]: bytes }), name);
const read = (name, bytes) => readDocument(saved(name, bytes), never);

test('documents are known by their extension, in any case', () => {
  expect(['a.PDF', 'b.docx', 'c.pptx', 'd.doc', 'e.txt', 'pdf'].filter(isDocument)).toHaveLength(4);
});

describe('PDF', () => {
  test('is read by pages, in English and Chinese, and a page without text says so', async () => {
    const pdf = pdfOf([textAt(50, 700, 'Quarterly report'), '', textAt(50, 700, '第三季度收入增长')]);
    expect((await read('a.pdf', pdf)).split('\n')).toEqual([
      '--- Page 1 of 3 ---',
      'Quarterly report',
      '--- Page 2 of 3 ---',
      expect.stringContaining('No text on this page'),
      '--- Page 3 of 3 ---',
      '第三季度收入增长',
      '',
    ]);
  });

  test('keeps the cells of a row apart, in whatever order they are drawn', async () => {
    const row = [textAt(50, 700, 'North'), textAt(300, 700, '34'), textAt(200, 700, '12')].join('\n');
    expect(await read('a.pdf', pdfOf([row]))).toMatch(/North\s34\s12/);
  });

  test('is parsed once until it changes', async () => {
    const path = saved('a.pdf', pdfOf([textAt(50, 700, 'first')]));
    await readDocument(path, never);
    // An aborted signal lets no parser start.
    expect(await readDocument(path, AbortSignal.abort())).toContain('first');
    writeFileSync(path, pdfOf([textAt(50, 700, 'later')]));
    await expect(readDocument(path, AbortSignal.abort())).rejects.toMatchObject({ name: 'AbortError' });
    expect(await readDocument(path, never)).toContain('later');
  });
});

test('Word keeps powers, fields, equations, double strikes, and a row that starts further right', async () => {
  const run = (text, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const cells = (...texts) => texts.map((text) => `<w:tc><w:p>${run(text)}</w:p></w:tc>`).join('');
  const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
  const raised = '<w:vertAlign w:val="superscript"/>';
  const paragraphs = [
    run('10') + run('6', raised) + run(' on the 1') + run('st', raised),
    `${run('Table ')}<w:fldSimple w:instr="SEQ Table">${run('4')}</w:fldSimple>`,
    `<m:oMath>${math('r=')}<m:f><m:num>${math('1')}</m:num><m:den>${math('2')}</m:den></m:f></m:oMath>`,
    run('old', '<w:strike w:val="false"/><w:dstrike/>'),
  ];
  const rows = [cells('Item', 'Q1', 'Q2'), `<w:trPr><w:gridBefore w:val="1"/></w:trPr>${cells('10', '20')}`];
  const body = `<w:p>${paragraphs.join('</w:p><w:p>')}</w:p><w:tbl><w:tr>${rows.join('</w:tr><w:tr>')}</w:tr></w:tbl>`;
  const parts = unzipSync(await Packer.toBuffer(new Document({ sections: [{ children: [] }] })));
  parts['word/document.xml'] = strToU8(strFromU8(parts['word/document.xml']).replace('<w:body>', `<w:body>${body}`));
  expect((await read('a.docx', zipSync(parts))).split('\n').filter(Boolean)).toEqual([
    '10^(6) on the 1st',
    'Table 4',
    '[Equation, roughly: r=(1)/(2)]',
    '~~old~~',
    '| Item | Q1 | Q2 |',
    '|---|---|---|',
    '|  | 10 | 20 |',
  ]);
});

test('a power on a slide stays apart from its number', async () => {
  const deck = new PptxGenJS();
  deck.addSlide().addText([{ text: '10' }, { text: '6', options: { superscript: true } }], {});
  expect(await read('a.pptx', await deck.write({ outputType: 'nodebuffer' }))).toContain('10^(6)');
});

test('Word keeps headings, merged cells, footnotes and the page header', async () => {
  const cell = (text, options = {}) => new TableCell({ children: [new Paragraph(text)], ...options });
  const rows = [[cell('Region'), cell('Sales')], [cell('华东', { rowSpan: 2 }), cell('a|b')], [cell('7')]].map(
    (children) => new TableRow({ children }),
  );
  const document = new Document({
    footnotes: { 1: { children: [new Paragraph('Before tax.')] } },
    sections: [
      {
        headers: { default: new Header({ children: [new Paragraph('Confidential')] }) },
        children: [
          new Paragraph({ text: 'Results', heading: 'Heading2' }),
          new Paragraph({ children: [new TextRun('Profit\u00a0rose'), new FootnoteReferenceRun(1)] }),
          new Table({ rows }),
        ],
      },
    ],
  });
  expect((await read('a.docx', await Packer.toBuffer(document))).split('\n').filter(Boolean)).toEqual([
    '[Page header: Confidential]',
    '## Results',
    'Profit rose[^1]',
    '| Region | Sales |',
    '|---|---|',
    '| 华东 | a\\|b |',
    '|  | 7 |',
    '[^1]: Before tax.',
  ]);
});

test('slides come in the order in which they are shown, with notes, tables and the figures of charts', async () => {
  const deck = new PptxGenJS();
  deck
    .addSlide()
    .addText('Made first', {})
    .addNotes('记得微笑')
    .addTable([['Item', 'Cost']], {});
  deck.addSlide().addChart('bar', [{ name: 'Sales', labels: ['Q1', 'Q2'], values: [5, 8] }], {});
  const parts = unzipSync(await deck.write({ outputType: 'uint8array' }));
  const swapped = strFromU8(parts['ppt/presentation.xml']).replace(/(<p:sldId [^>]+>)(<p:sldId [^>]+>)/, '$2$1');
  const text = await read('a.pptx', zipSync({ ...parts, 'ppt/presentation.xml': strToU8(swapped) }));
  expect(text).toMatch(
    /Slide 1 of 2.*\| Q1 \| Q2 \|.*\| Sales \| 5 \| 8 \|.*Slide 2 of 2 ---\nMade first\n\| Item \| Cost \|.*Notes:\n记得微笑\n$/s,
  );
});

describe('a file that cannot be read says why, by name', () => {
  const key = `<${'ab'.repeat(32)}>`;
  const locked = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
  const compound = Buffer.from('d0cf11e0a1b11ae1', 'hex');
  test.each([
    ['scan.pdf', pdfOf(['0 0 100 100 re f']), /scanned.*OCR/],
    ['locked.pdf', pdfOf([textAt(50, 700, 'x')], locked), /encrypted/],
    ['locked.docx', Buffer.concat([compound, Buffer.from('EncryptedPackage', 'utf16le')]), /encrypted/],
    ['old.doc', compound, /Save it as \.docx/],
    ['cut.pdf', pdfOf([textAt(50, 700, 'x')]).subarray(0, 60), /damaged/],
    ['cut.docx', zipSync({ 'word/document.xml': strToU8('<a/>') }).subarray(0, 40), /damaged/],
    ['page.pdf', '<html>Not found</html>', /not a PDF/],
    ['none.pptx', '', /empty/],
    ['vast.docx', zipSync({ 'word/document.xml': new Uint8Array(49 << 20) }, { level: 1 }), /too large/],
  ])('%s', async (name, bytes, reason) => {
    const error = await read(name, bytes).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'ToolError', message: expect.stringMatching(reason) });
    expect(error.message.startsWith(name)).toBe(true);
  });

  test('an oversized file', async () => {
    const path = saved('huge.pdf', '%PDF-');
    truncateSync(path, 101 << 20);
    await expect(readDocument(path, never)).rejects.toThrow(/huge\.pdf is too large.*100 MiB/);
  });
});
