// The log has a check's values in the English that the model is told. These are the same for a reader.

import type { Locale } from '@/components/i18n';
import { defineMessages } from '@/components/i18n';
import type { Check } from '@/lib/core/checks';
import { counted } from '@/lib/core/text';

const EXPECTED = defineMessages({
  en: {
    file_exists: 'It exists.',
    min_lines: (lines: number) => `It has ${counted(lines, 'line')} or more.`,
    contains: 'That text is in it.',
    unchanged: 'It is unchanged.',
    command: 'It exits with 0.',
  },
  zh: {
    file_exists: '存在。',
    min_lines: (lines) => `不少于 ${lines} 行。`,
    contains: '包含这段文字。',
    unchanged: '没有变化。',
    command: '退出码为 0。',
  },
});

const ACTUAL_IN_CHINESE: [RegExp, string][] = [
  [/^It exists\./, '存在。'],
  [/^It does not exist\./, '不存在。'],
  [/^It has (\d+) lines?\./, '共 $1 行。'],
  [/^It does\./, '包含这段文字。'],
  [/^That text is not in it\./, '没有这段文字。'],
  [/^It is unchanged\./, '没有变化。'],
  [/^It has changed\./, '已被改动。'],
  [/^It is gone\./, '已不存在。'],
  [/^It exited with (\S+)\./, '退出码为 $1。'],
  [/^It was stopped after (\d+) s\./, '运行 $1 秒后被停止。'],
];

export function expectedOf(check: Check, locale: Locale): string {
  const t = EXPECTED[locale];
  return check.kind === 'min_lines' ? t.min_lines(check.lines) : t[check.kind];
}

/** A command's output, or the message of an error, stays as it is. */
export function actualIn(locale: Locale, actual: string): string {
  const translation = locale === 'zh' && ACTUAL_IN_CHINESE.find(([english]) => english.test(actual));
  return translation ? actual.replace(...translation) : actual;
}
