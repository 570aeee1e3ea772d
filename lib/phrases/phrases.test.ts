import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inChinese, PHRASES, withoutAdvice } from '.';
import { TABLE_ADVICE } from './tables';

test.each([
  [
    'OpenAI refused the API key. Enter a valid key in Settings, under Models. OpenAI said: Bad key. See the docs.',
    'OpenAI 拒绝了这个 API 密钥。请在“设置 › 模型”中填入有效的密钥。OpenAI 的原话：Bad key. See the docs.',
  ],
  [
    'Qwen had a fault (503). Wait a little and try again. Qwen said: Overloaded Reins tried 6 times.',
    'Qwen 出现故障 (503)。请稍后重试。Qwen 的原话：Overloaded（Reins 已尝试 6 次）',
  ],
  [
    '"No. $2" is read as empty in 3 cells, such as "n. a." in row 7.',
    '"No. $2" 有 3 个单元格按空值读取，如第 7 行的 "n. a."。',
  ],
  ['data: "金额" is in ¥.', 'data: "金额" 的单位是 ¥。'],
  ['date\nrow 3\nSomething else. a.txt does not exist.', 'date\nrow 3\nSomething else. a.txt 不存在。'],
])('%s', (english, chinese) => {
  expect(inChinese(english)).toBe(chinese);
});

test('a note loses only what it tells the model to pass', () => {
  const fact = 'Skipped rows 1–2 above the table ("Sales. If late, pass it on.").';
  expect(withoutAdvice(`${fact} If row 3 is not its header, pass header_row.`)).toBe(fact);
});

test('every phrase is still one that Reins writes', () => {
  const lib = join(import.meta.dirname, '..');
  const source = readdirSync(lib, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.(ts|mjs)$/.test(path) && !/^phrases|generated|\.test\./.test(path))
    .map((path) => readFileSync(join(lib, path), 'utf8'))
    .join('\n');
  const pieces = [...Object.keys(PHRASES), ...TABLE_ADVICE].flatMap((phrase) => phrase.split(/\{\}| refused /));
  expect(pieces.filter((piece) => !source.includes(piece.replace(/^\W+|\W+$/g, '')))).toEqual([]);
});
