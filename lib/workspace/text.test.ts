import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText, detectEncoding } from './text';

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

test.each([
  ['big5', '姓名,金額\n陳大文,1\n林美麗,2'],
  ['big5', '名稱\n蘋果'],
  ['shift_jis', '名前,金額\n田中,1\n鈴木,2'],
  ['euc-jp', '名前,金額\nたなか,1\n鈴木,2'],
  ['euc-kr', '이름,금액\n김철수,1\n이영희,2'],
  ['windows-1251', 'Имя,Сумма\nИван,1\nМария,2'],
  ['windows-1250', 'Imię;Nazwisko;Kwota\nŁukasz;Wiśniewski;12\nMałgorzata;Dąbrowska;3'],
  ['windows-1250', 'Jméno;Příjmení;Částka\nJiří;Dvořák;1\nZdeněk;Černý;2'],
  // Each of these fits a rarer encoding too.
  ['gbk', '王芳,3'],
  ['gbk', '姓名,金額\n陳大文,1\n張美麗,2'],
  ['windows-1252', 'café,1'],
  ['windows-1252', 'Irène,1'],
  ['windows-1252', 'Größe;Maße'],
])('%s is told from the others: %j', (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding)).text).toBe(text);
});
