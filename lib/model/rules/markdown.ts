// File names and contents go into answers as text, whatever Markdown they resemble.

export { block, code } from '../../core/markdown-code';

export const plain = (text: string): string => text.replace(/[\\`*_[\]<>|~]/g, '\\$&').replace(/\s*\n\s*/g, ' ');

const NUMBER = new Intl.NumberFormat('en', {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
});

export const figure = (value: unknown): string =>
  typeof value === 'number' ? NUMBER.format(value) : plain(String(value ?? ''));

export function table(head: string[], rows: unknown[][]): string {
  const rule = head.map((_, i) => (rows.every((row) => typeof row[i] !== 'string') ? '--:' : '---'));
  return [head.map(plain), rule, ...rows.map((row) => row.map(figure))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

export const bullets = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');
