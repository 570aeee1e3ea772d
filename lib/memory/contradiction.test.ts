import { expect, test } from 'vitest';
import { contradicting } from './contradiction';

const both = (a: string, b: string) => [contradicting(a)({ text: b }), contradicting(b)({ text: a })];

test.each([
  ['Report amounts in Swiss francs', 'From now on report amounts in euros'],
  ['Always reply in Chinese', 'Answer in English.'],
  ['Prefers short answers', 'The user likes detailed answers'],
  ['Use tabs for indentation', 'Use spaces for indentation, not tabs'],
  ['Use emojis', 'Never use emojis'],
  ['Use npm', 'Use pnpm instead of npm'],
  ['Sign letters as Heron', 'Sign letters as Crane'],
  ['Save reports in docs/', 'Save reports in out/'],
  ['Write dates as YYYY-MM-DD', 'Write dates as DD/MM/YYYY'],
  ['金额用美元表示', '以后金额一律用人民币表示'],
  ['回答要简洁', '回答尽量详细'],
  ['报告里加上图表', '报告里不要加上图表'],
  ['Round to 2 decimals', 'Round to three decimals'],
  ['叫我小王', '叫我王工'],
])('"%s" contradicts "%s"', (a, b) => expect(both(a, b)).toEqual([true, true]));

test.each([
  ['Use tabs in Go', 'Use spaces in Python'],
  ['Never delete logs', 'Never delete backups'],
  ['Never use npm', 'Use pnpm'],
  ['Never use npm', 'Never use yarn'],
  ['Write reports in Chinese', 'Write reports in Markdown'],
  ['Write emails in English', 'Write reports in Chinese'],
  ['Use euros in German reports', 'Use dollars in English reports'],
  ['Prefers short answers', 'Prefers metric units'],
  ['I like apples', 'I like pears'],
  ['Save reports in docs/', 'Save charts in img/'],
  ['Project 1 is for Acme', 'Project 2 is for Acme'],
  ['Room 11 has the printer', 'Room 12 does not have the printer'],
  ['Sign letters as Heron', 'Sign letters as Heron'],
  ['代码注释用英文', '周报用中文'],
  ['不要删除日志', '不要删除备份'],
])('"%s" can stand beside "%s"', (a, b) => expect(both(a, b)).toEqual([false, false]));
