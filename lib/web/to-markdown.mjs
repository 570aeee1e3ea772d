// Reads {html, url} as JSON, and writes {title, text}: the page's main text, as Markdown.
import { json } from 'node:stream/consumers';
import gfm from '@joplin/turndown-plugin-gfm';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import Turndown from 'turndown';

const UNSEEN = 'head,title,script,style,noscript,template,svg,canvas,iframe,select,[hidden],[aria-hidden="true"]';
const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const FURNITURE = 'nav,body>header,body>footer,[role="navigation"],[role="banner"],[role="contentinfo"]';
/** An article with less of the page's text than this is a fragment of a list or an index, which is then given whole. */
const MIN_ARTICLE_SHARE = 0.3;
const MAX_TITLE_CHARS = 200;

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

/** @param {Document} document */
function mainPart(document) {
  const main = document.querySelector('main,[role="main"]');
  const whole = main && squeezed(main.textContent) ? main : document.body;
  const html = whole.innerHTML;
  const article = new Readability(parse(html), { keepClasses: true }).parse();
  const share = squeezed(article?.textContent).length / squeezed(whole.textContent).length;
  return article?.content && share >= MIN_ARTICLE_SHARE ? article.content : html;
}

const { html, url } = /** @type {{html: string, url: string}} */ (await json(process.stdin));
const document = parse(html);
const title = squeezed(document.querySelector('title')?.textContent).slice(0, MAX_TITLE_CHARS);
clean(document, url);
const turndown = new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' }).use(gfm.gfm);
// Escapes would cost tokens, and turn snake_case into something that the page never said.
turndown.escape = (text) => text;
process.stdout.write(JSON.stringify({ title: title || undefined, text: turndown.turndown(mainPart(document)) }));
