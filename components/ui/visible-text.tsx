import { createElement, type ReactNode } from 'react';

/** Controls, format marks, odd spaces and fillers: whatever takes no ink, or reorders what does. Tab and line feed pass. */
const INVISIBLE = /((?![\t\n ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16).toUpperCase()}}`;

/** `text` with every invisible character written out, so that what is approved is what was seen. */
export function VisibleText({ text }: { text: string }): ReactNode {
  const mark = { className: 'rounded-sm bg-warn-soft px-0.5 font-mono text-warn' };
  return text
    .split(INVISIBLE)
    .map((part, index) => (index % 2 ? createElement('mark', { ...mark, key: index }, escaped(part)) : part));
}
