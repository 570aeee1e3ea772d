import { Marked, type Token } from 'marked';
import cjkFriendly from 'marked-cjk-friendly';
import remend from 'remend';

const marked = new Marked(cjkFriendly());
/** More text can still change the last block and, by joining a list across a blank line, the two before it. */
const OPEN_BLOCKS = 3;

export const parseBlocks = (text: string): Token[] => marked.lexer(text);

/** Parses a text that only grows. Each call reads just the blocks that can still change, and closes their open marks. */
export function growingParser(): (text: string) => Token[] {
  let settled: Token[] = [];
  let settledText = '';
  return (text) => {
    if (!text.startsWith(settledText)) [settled, settledText] = [[], ''];
    const open = parseBlocks(text.slice(settledText.length));
    while (open[0] && open.length > OPEN_BLOCKS && text.startsWith(open[0].raw, settledText.length)) {
      settledText += open[0].raw;
      settled.push(...open.splice(0, 1));
    }
    const last = open.pop();
    return [
      ...settled,
      ...open,
      ...(last ? parseBlocks(remend(last.raw, { linkMode: 'text-only', katex: false, htmlTags: false })) : []),
    ];
  };
}
