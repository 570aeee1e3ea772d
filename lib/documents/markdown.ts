// Markdown as a flat list of blocks, which is how both Word and slides hold text.
import type { Definition, FootnoteDefinition, List, Nodes, PhrasingContent, RootContent, Table } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import remarkCjkFriendly from 'remark-cjk-friendly';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { type Block, type PictureBlock, type Span, type TableBlock, type TextBlock, textOf } from './blocks';

type Place = Pick<TextBlock, 'depth' | 'quote'>;
type Definitions = Map<string, Definition | FootnoteDefinition>;

/** XML cannot hold these, and Office refuses a file that does. */
const NOT_IN_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;
const SAFE_LINK = /^(https?:\/\/|mailto:)/i;
const FIGURE = /^[-+−(]?[$€£¥￥]?[-+−]?\d[\d,.]*\s?[%kKMB万亿元]*\)?$|^[-–—]?$/;
/** A tilde in "10~20" is a range, not a strike. */
const parser = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).use(remarkCjkFriendly);

export function parseMarkdown(markdown: string): Block[] {
  const root = parser.parse(markdown.replace(NOT_IN_XML, '').replace(/\r\n?/g, '\n'));
  const definitions: Definitions = new Map();
  collectDefinitions(root, definitions);
  return root.children.flatMap((node) => blocksOf(node, { depth: 0 }, definitions));
}

function collectDefinitions(node: Nodes, definitions: Definitions): void {
  if (node.type === 'definition') definitions.set(node.identifier, node);
  else if (node.type === 'footnoteDefinition') definitions.set(`^${node.identifier}`, node);
  else if ('children' in node) for (const child of node.children) collectDefinitions(child, definitions);
}

function blocksOf(node: RootContent, place: Place, definitions: Definitions): Block[] {
  switch (node.type) {
    case 'heading':
      return textBlocks(inline(node.children, {}, definitions), { ...place, heading: node.depth });
    case 'paragraph':
      return textBlocks(inline(node.children, {}, definitions), place);
    case 'blockquote':
      return node.children.flatMap((child) => blocksOf(child, { ...place, quote: true }, definitions));
    case 'list':
      return listBlocks(node, place, definitions);
    case 'code':
      return [{ kind: 'code', lines: node.value.replaceAll('\t', '    ').split('\n') }];
    case 'table':
      return tableBlocks(node, definitions);
    case 'thematicBreak':
      return [{ kind: 'rule' }];
    case 'html': {
      const [, comment, rest = node.value] = node.value.match(/^\s*<!--(.*?)-->(.*)$/s) ?? [];
      const notes: Block[] = comment ? [{ kind: 'comment', text: comment.trim() }] : [];
      return [...notes, ...textBlocks([{ text: rest.trim() }], place)];
    }
    default:
      return [];
  }
}

/** A picture stands on its own, between the words that were around it. */
function textBlocks(pieces: (Span | PictureBlock)[], style: Omit<TextBlock, 'kind' | 'spans'>): Block[] {
  const blocks: Block[] = [];
  for (const piece of pieces) {
    const last = blocks.at(-1);
    if ('kind' in piece) blocks.push(piece);
    else if (last?.kind === 'text') last.spans.push(piece);
    else blocks.push({ kind: 'text', ...style, spans: [piece] });
  }
  return blocks.filter((block) => block.kind !== 'text' || textOf(block.spans).trim());
}

function listBlocks(list: List, place: Place, definitions: Definitions): Block[] {
  const start = list.start ?? 1;
  return list.children.flatMap((item, i) => {
    const blocks = item.children.flatMap((child) => blocksOf(child, { ...place, depth: place.depth + 1 }, definitions));
    const [first] = blocks;
    if (first?.kind !== 'text' || first.marker) return blocks;
    if (typeof item.checked === 'boolean') first.marker = item.checked ? 'done' : 'todo';
    else first.marker = list.ordered ? { list: list.position?.start.offset ?? 0, number: start + i } : 'bullet';
    return blocks;
  });
}

function tableBlocks(table: Table, definitions: Definitions): Block[] {
  const pieces = table.children.map((row) => row.children.map((cell) => inline(cell.children, {}, definitions)));
  const columns = Array.from({ length: pieces.reduce((most, row) => Math.max(most, row.length), 0) }, (_, i) => i);
  const rows = pieces.map((row) => columns.map((i) => (row[i] ?? []).filter((piece) => 'text' in piece)));
  const holdsFigures = (i: number): boolean => rows.slice(1).every((row) => FIGURE.test(textOf(row[i] ?? []).trim()));
  const align: TableBlock['align'] = columns.map((i) => table.align?.[i] ?? (i && holdsFigures(i) ? 'right' : 'left'));
  return [{ kind: 'table', rows, align }, ...pieces.flat(2).filter((piece) => 'kind' in piece)];
}

function inline(
  nodes: PhrasingContent[],
  style: Omit<Span, 'text'>,
  definitions: Definitions,
): (Span | PictureBlock)[] {
  return nodes.flatMap((node) => {
    const within = (added: Partial<Span>): (Span | PictureBlock)[] =>
      'children' in node ? inline(node.children, { ...style, ...added }, definitions) : [];
    const target = 'identifier' in node ? definitions.get(node.identifier) : node;
    const url = target && 'url' in target ? target.url : '';
    switch (node.type) {
      case 'strong':
        return within({ bold: true });
      case 'emphasis':
        return within({ italic: true });
      case 'delete':
        return within({ strike: true });
      case 'link':
      case 'linkReference':
        return within(SAFE_LINK.test(url) ? { link: url } : {});
      case 'image':
      case 'imageReference':
        return [{ kind: 'picture', path: url, caption: node.alt ?? '' }];
      case 'inlineCode':
        return [{ ...style, code: true, text: node.value }];
      case 'footnoteReference': {
        const note = definitions.get(`^${node.identifier}`);
        const paragraphs = note && 'children' in note ? note.children : [];
        return [{ text: '', footnote: paragraphs.map((paragraph) => plainText(paragraph)).join(' ') }];
      }
      case 'break':
        return [{ text: '\n' }];
      default:
        // A single line end is kept, as in a chat: an address or a signature is meant that way.
        return [{ ...style, text: /^<br\s*\/?>$/i.test(node.value) ? '\n' : node.value }];
    }
  });
}
