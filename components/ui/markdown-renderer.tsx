// Tokens become React elements and never HTML, so a model's words can neither run nor load anything.
import type { MarkedToken, Token, Tokens } from 'marked';
import { createElement, Fragment, memo, type ReactNode, useMemo, useState } from 'react';
import { CodeBlock } from './code-block';
import { growingParser, parseBlocks } from './markdown-blocks';
import { MarkdownLink } from './markdown-link';
import { ScrollBox } from './scroll-box';

interface RendererProps {
  text: string;
  streaming: boolean;
  className: string;
}

export default function MarkdownRenderer({ text, streaming, className }: RendererProps): ReactNode {
  const [parseGrowing] = useState(growingParser);
  const blocks = useMemo(() => (streaming ? parseGrowing(text) : parseBlocks(text)), [text, streaming, parseGrowing]);
  return <div className={className}>{blocks.map((token, key) => createElement(Block, { key, token, streaming }))}</div>;
}

const Block = memo(
  ({ token }: { token: Token; streaming: boolean }): ReactNode => draw(token as MarkedToken),
  (before, now) => before.token.raw === now.token.raw && before.streaming === now.streaming,
);

const drawAll = (tokens: Token[]): ReactNode =>
  createElement(Fragment, null, ...tokens.map((token) => draw(token as MarkedToken)));

const decodeEntities = (text: string): string =>
  text.replace(
    /&#?\w+;/g,
    (entity) => new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent ?? entity,
  );

function draw(token: MarkedToken): ReactNode {
  switch (token.type) {
    case 'text':
      return token.tokens ? drawAll(token.tokens) : decodeEntities(token.text);
    case 'paragraph':
      return <p>{drawAll(token.tokens)}</p>;
    case 'heading':
      // The page has its own outline, which a reply's headings sit under.
      return createElement(`h${token.depth}`, { 'aria-level': 2 }, drawAll(token.tokens));
    case 'strong':
    case 'em':
    case 'del':
    case 'blockquote':
      return createElement(token.type, null, drawAll(token.tokens));
    case 'hr':
    case 'br':
      return createElement(token.type);
    case 'codespan':
      return <code>{token.text}</code>;
    case 'code':
      return <CodeBlock code={token.text} language={token.lang?.split(' ')[0]} className="" />;
    case 'list':
      return token.ordered ? (
        <ol start={Number(token.start)}>{drawAll(token.items)}</ol>
      ) : (
        <ul>{drawAll(token.items)}</ul>
      );
    case 'list_item':
      return <li>{drawAll(token.tokens)}</li>;
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'link':
      return <MarkdownLink href={decodeEntities(token.href)}>{drawAll(token.tokens)}</MarkdownLink>;
    case 'image':
      return (
        <MarkdownLink image href={token.href}>
          {token.text || token.href}
        </MarkdownLink>
      );
    case 'table':
      return drawTable(token);
    case 'html':
      if (token.block) return <p className="whitespace-pre-wrap">{token.text}</p>;
      return /^<br\s*\/?>$/i.test(token.text) ? <br /> : token.text;
    case 'escape':
      return token.text;
    default:
      return null;
  }
}

function drawTable({ header, rows }: Tokens.Table): ReactNode {
  const drawRow = (cells: Tokens.TableCell[]): ReactNode =>
    createElement(
      'tr',
      null,
      ...cells.map((cell) =>
        createElement(cell.header ? 'th' : 'td', { style: { textAlign: cell.align } }, drawAll(cell.tokens)),
      ),
    );
  return (
    <figure>
      <ScrollBox className="rounded-lg border">
        <table>
          <thead>{drawRow(header)}</thead>
          {createElement('tbody', null, ...rows.map(drawRow))}
        </table>
      </ScrollBox>
    </figure>
  );
}
