import { createElement, type ReactNode } from 'react';
import { parse, type TokenType } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';

const COLOURS: Partial<Record<TokenType, string>> = {
  keyword: 'text-accent',
  string: 'text-ok',
  class: 'text-warn',
  comment: 'text-muted italic',
};

export default function Highlight({ code, language }: { code: string; language: string }): ReactNode {
  const name = lang(language);
  if (!name || name === 'plaintext') return code;
  const { lines } = parse(code, languages.find(({ id }) => id === name)?.config);
  const parts: ReactNode[] = [];
  // Neighbouring plain tokens share one text node.
  const addText = (text: string): unknown => parts.push(typeof parts.at(-1) === 'string' ? parts.pop() + text : text);
  for (const { index, tokens } of lines) {
    if (index) addText('\n');
    for (const { type, value } of tokens) {
      if (COLOURS[type]) parts.push(createElement('span', { key: parts.length, className: COLOURS[type] }, value));
      else addText(value);
    }
  }
  return parts;
}
