// Reads {html, url} as JSON, and writes {title, text}: the page's main text, as Markdown.
import { json } from 'node:stream/consumers';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import Turndown from 'turndown';
import { superscript } from '../core/superscript.mjs';

const UNSEEN = 'head,title,script,style,noscript,template,svg,canvas,iframe,select,[hidden],[aria-hidden="true"]';
const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const FURNITURE = 'nav,body>header,body>footer,[role="navigation"],[role="banner"],[role="contentinfo"]';
/** An article with less of the page's text than this is a fragment of a list or an index, which is then given whole. */
const MIN_ARTICLE_SHARE = 0.3;
const MAX_TITLE_CHARS = 200;
/** Readability's time grows steeply with depth, and only a broken page nests further. */
const MAX_ARTICLE_DEPTH = 100;
/** HTML's own limit. */
const MAX_SPAN = 1000;

/** @param {string | null | undefined} text */
const squeezed = (text) => (text ?? '').replace(/\s+/g, ' ').trim();

/**
 * This parser does not supply the tags that a page may leave out, so every page is put inside them.
 * @param {string} html
 */
const parse = (html) =>
  parseHTML(`<html><body>${html.replace(/<\/?(html|head|body)\b[^<>]*>|<!doctype[^<>]*>/gi, '')}</body></html>`)
    .document;

/**
 * @param {Document} document
 * @param {string} url
 */
function clean(document, url) {
  const base = URL.parse(document.querySelector('base[href]')?.getAttribute('href') ?? '', url) ?? url;
  for (const node of document.querySelectorAll(`${UNSEEN},${FURNITURE}`)) node.remove();
  for (const node of document.querySelectorAll('[style]'))
    if (HIDDEN_STYLE.test(node.getAttribute('style') ?? '')) node.remove();
  for (const image of document.querySelectorAll('img')) {
    const alt = squeezed(image.getAttribute('alt'));
    image.replaceWith(alt && `(image: ${alt})`);
  }
  for (const link of document.querySelectorAll('a[href]')) {
    const href = link.getAttribute('href') ?? '';
    const target = URL.parse(href, String(base));
    const useful =
      target && /^(https?|mailto):$/.test(target.protocol) && !href.startsWith('#') && squeezed(link.textContent);
    link.removeAttribute('title');
    if (useful) link.setAttribute('href', target.href);
    else link.removeAttribute('href');
  }
}

/**
 * A table that holds tables, headings or code lays out the page. Its cells become plain blocks.
 * @param {Document} document
 */
function openLayoutTables(document) {
  const layouts = new Set(
    [...document.querySelectorAll('table')].filter((table) => table.querySelector('table,h1,h2,h3,pre')),
  );
  const parts = [...document.querySelectorAll('table,thead,tbody,tfoot,tr,td,th')].filter((part) =>
    layouts.has(/** @type {HTMLTableElement} */ (part.closest('table'))),
  );
  for (const part of parts) {
    const block = document.createElement('div');
    for (const child of [...part.childNodes]) block.append(child);
    part.replaceWith(block);
  }
}

/**
 * @param {Element} element
 * @param {number} depth
 * @returns {boolean}
 */
function nestsDeeperThan(element, depth) {
  return depth === 0 || [...element.children].some((child) => nestsDeeperThan(child, depth - 1));
}

/**
 * Writes a table's rows with every cell in its column, whatever spans lie above or before it.
 * @param {Element} table
 * @param {(cell: Element) => string} write
 */
function tableOf(table, write) {
  const rows = Array.from(table.querySelectorAll('tr'));
  const grid = rows.map(() => /** @type {string[]} */ ([]));
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of Array.from(row.children)) {
      while (grid[top]?.[left] !== undefined) left++;
      const [wide = 1, tall = 1] = ['colspan', 'rowspan'].map((name) =>
        Math.min(Math.max(Number(cell.getAttribute(name)) || 1, 1), MAX_SPAN),
      );
      const text = squeezed(write(cell)).replaceAll('|', '\\|');
      for (const line of grid.slice(top, top + tall))
        for (let at = 0; at < wide; at++) line[left + at] = at === 0 ? text : '';
    }
  });
  const width = grid.reduce((widest, { length }) => Math.max(widest, length), 0);
  const [head = [], ...body] = grid;
  const lines = [Array.from({ length: width }, (_, at) => head[at]), Array(width).fill('---'), ...body];
  const caption = squeezed(table.querySelector('caption')?.textContent);
  return width === 0 ? '' : `\n\n${caption}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n\n`;
}

/** @param {Document} document */
function mainPart(document) {
  const main = document.querySelector('main,[role="main"]');
  const whole = main && squeezed(main.textContent) ? main : document.body;
  const html = whole.innerHTML;
  if (nestsDeeperThan(whole, MAX_ARTICLE_DEPTH)) return html;
  const article = new Readability(parse(html), { keepClasses: true }).parse();
  const share = squeezed(article?.textContent).length / squeezed(whole.textContent).length;
  return article?.content && share >= MIN_ARTICLE_SHARE ? article.content : html;
}

const { html, url } = /** @type {{html: string, url: string}} */ (await json(process.stdin));
const document = parse(html);
const title = squeezed(document.querySelector('title')?.textContent).slice(0, MAX_TITLE_CHARS);
clean(document, url);
openLayoutTables(document);
const turndown = new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' });
// Escapes would cost tokens, and turn snake_case into something that the page never said.
turndown.escape = (text) => text;
/** @type {Map<Element, string>} */
const cells = new Map();
turndown.addRule('cell', {
  filter: ['td', 'th'],
  replacement(content, cell) {
    cells.set(cell, content);
    return '';
  },
});
turndown.addRule('table', {
  filter: 'table',
  replacement: (_content, table) => tableOf(table, (cell) => cells.get(cell) ?? ''),
});
// A struck-out price must not read as the price.
turndown.addRule('struck', { filter: ['del', 's'], replacement: (content) => `~~${content}~~` });
turndown.addRule('raised', { filter: 'sup', replacement: superscript });
process.stdout.write(JSON.stringify({ title: title || undefined, text: turndown.turndown(mainPart(document)) }));
