import { afterEach, expect, test, vi } from 'vitest';
import { addSecret } from '../store/secrets';
import { capture } from './capture';

afterEach(() => void vi.useRealTimers());

function captured(text: string, chunkBytes = 65_521): string {
  const output = capture();
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += chunkBytes) output.add(bytes.subarray(at, at + chunkBytes));
  return output.finish();
}

const lines = (count: number) => Array.from({ length: count }, (_, i) => `第 ${i} 行\n`).join('');

test('keeps all of an output that fits, and both ends of one that does not', () => {
  for (const text of ['', lines(10), lines(120_000), 'x'.repeat(2 << 20)]) expect(captured(text) === text).toBe(true);
  const flood = lines(400_000);
  const [start = '', dropped, end = ''] = captured(flood).split(/\n\[(\d+) bytes were not kept\]\n/);
  expect([flood.startsWith(start), flood.endsWith(end)]).toEqual([true, true]);
  expect(Buffer.byteLength(start + end) + Number(dropped)).toBe(Buffer.byteLength(flood));
  expect(Buffer.byteLength(start + end)).toBeLessThanOrEqual(2 << 20);
});

test('drops colours and the earlier states of a progress bar', () => {
  expect(captured('\x1b[31mred\x1b[0m\r\n10%\r50%\r100%\n')).toBe('red\r\n100%\n');
});

test('a key that arrives in two parts is streamed in neither', () => {
  vi.useFakeTimers();
  addSecret('sk-test-0123456789abcdef');
  const streamed: string[] = [];
  const output = capture((text) => streamed.push(text));
  for (const part of ['key sk-test-01234', '56789abcdef done']) {
    output.add(Buffer.from(part));
    vi.runAllTimers();
  }
  expect(output.finish()).toBe('key [redacted] done');
  expect(streamed).toEqual(['key ', '[redacted] ', 'done']);
});
