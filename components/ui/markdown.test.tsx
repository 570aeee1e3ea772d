import * as fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { growingParser, parseBlocks } from './markdown-blocks';
import MarkdownRenderer from './markdown-renderer';
import { VisibleText } from './visible-text';

const html = (text: string, streaming = false) =>
  renderToStaticMarkup(<MarkdownRenderer text={text} streaming={streaming} className="" />);

test('a model’s words load nothing and run nothing, while a web link stays a link', () => {
  const drawn = html('![x](http://a.test/x.png) <img src=x onerror=1> [a](javascript:1) [b](data:text/html,1)');
  expect(drawn).not.toMatch(/<img|href="(javascript|data)/);
  expect(html('<script>1</script>')).not.toContain('<script');
  expect(html('[a](https://a.test/)')).toContain('href="https://a.test/"');
});

test('bold works beside Chinese punctuation, and before it is closed', () => {
  expect(html('**要点：**正文')).toContain('<strong>要点：</strong>正文');
  expect(html('Some **bol', true)).toContain('<strong>bol</strong>');
});

test('a text parsed as it grows has the blocks of the whole', async () => {
  const block = fc.constantFrom(
    '# Title\n',
    'Words\n',
    '\n',
    '\n\n',
    '- item\n',
    '1. item\n',
    '  indented\n',
    '> quote\n',
    '```\ncode\n\nmore\n```\n',
    '| a | b |\n|---|---|\n| 1 | 2 |\n',
  );
  const shape = (tokens) => tokens.filter(({ type }) => type !== 'space').map(({ type, raw }) => [type, raw.trim()]);
  await fc.assert(
    fc.property(fc.array(block, { maxLength: 14 }), fc.integer({ min: 1, max: 9 }), (blocks, step) => {
      const text = `${blocks.join('')}\n\nEnd`;
      const parse = growingParser();
      for (let length = 0; length < text.length; length += step) parse(text.slice(0, length));
      expect(shape(parse(text))).toEqual(shape(parseBlocks(text)));
    }),
    { numRuns: 300 },
  );
});

test('invisible characters are written out, and ordinary text is not', () => {
  const shown = (text: string) => renderToStaticMarkup(<VisibleText text={text} />).replace(/<[^>]+>/g, '');
  expect(shown('a\u202eb\u200b\r\u00a0\u001b')).toBe('a\\u{202E}b\\u{200B}\\u{D}\\u{A0}\\u{1B}');
  expect(shown('ls -la\t中文\né')).toBe('ls -la\t中文\né');
});
