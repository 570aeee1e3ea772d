import { expect, test } from 'vitest';
import { detectEncoding } from './text';

const samples = (value: (index: number) => number) =>
  Buffer.from(Int16Array.from({ length: 2000 }, (_, index) => value(index)).buffer);

test.each([
  ['a ramp', samples((index) => 1 + (index % 200))],
  ['a count', samples((index) => index + 1)],
  ['a quiet sound', samples((index) => Math.round(90 * Math.sin(index / 9)) || 1)],
])('16-bit numbers are not text: %s', (_, bytes) => {
  expect(detectEncoding(bytes)).toBeUndefined();
});

test.each([
  '姓名,金额\r\n张三,12\r\n李四,13\r\n',
  '\uFEFF姓名\t金额\r\n张\uE000\t12 😀\r\n',
  '\uFEFF\u001B[31mfailed\u001B[0m\r\n\u001B[32mpassed\u001B[0m\r\n',
])('UTF-16 is: %j', (text) => {
  expect(detectEncoding(Buffer.from(text, 'utf16le'))).toBe('utf-16le');
});
