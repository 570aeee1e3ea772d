// From downloaded bytes to text that a model can read.
import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import sniffEncoding from 'html-encoding-sniffer';
import iconv from 'iconv-lite';
import { ToolError } from '../core/errors';
import { readDocument } from '../documents/read';
import { detectEncoding } from '../workspace/text';
import type { Download } from './download';
import { MAX_BYTES } from './transfer';

const CONVERT_TIMEOUT_MS = 30_000;
const MAX_HEAP_MIB = 768;
/** Browsers look for a charset in the first kilobyte, but pages often put it after their scripts. */
const LATE_META_BYTES = 65_536;
const META_CHARSET = /<meta[^>]{1,200}?charset\s*=\s*["']?([\w-]+)/i;
const DOCUMENT_TYPES = { wordprocessingml: 'download.docx', presentationml: 'download.pptx' };

export interface PageText {
  title?: string;
  text: string;
}

export async function textOf({ url, contentType, bytes }: Download, signal: AbortSignal): Promise<PageText> {
  const type = contentType.replace(/;.*/, '').trim().toLowerCase();
  const head = bytes.toString('latin1', 0, LATE_META_BYTES);
  const [, office] = Object.entries(DOCUMENT_TYPES).find(([mark]) => type.includes(mark)) ?? [];
  const document = head.startsWith('%PDF-') ? 'download.pdf' : office;
  if (document) return { text: await documentText(document, bytes, signal) };

  const html = type ? /html/.test(type) : /<(!doctype html|html|body)\b/i.test(head);
  const textual = html || /^text\/|json|xml|javascript|yaml/.test(type);
  const declared = /charset\s*=\s*"?([\w-]+)/i.exec(contentType)?.[1];
  const meta = html ? META_CHARSET.exec(head)?.[1]?.replace(/^utf-16.*/i, 'utf-8') : undefined;
  const encoding = named(bytes, declared) || named(bytes, meta) || detectEncoding(bytes) || (textual && 'windows-1252');
  if (!encoding || (!textual && head.includes('\0')))
    throw new ToolError('failed', `${url.href} is ${type || 'a binary file'}, which cannot be read as text.`);
  const text = decode(bytes, encoding);
  return html ? markdownOf(text, url, signal) : { text };
}

/** The encoding that a byte-order mark names, or else `label` as browsers take it. */
function named(bytes: Buffer, label: string | undefined): string {
  return sniffEncoding(bytes.subarray(0, 3), { transportLayerEncodingLabel: label, defaultEncoding: '' });
}

function decode(bytes: Buffer, encoding: string): string {
  // Node's own decoder lacks some names that are detected and part of Korean, and iconv lacks ISO-2022-JP.
  if (!(iconv.encodingExists(encoding) as boolean)) return new TextDecoder(encoding).decode(bytes);
  return iconv.decode(bytes, encoding === 'GBK' ? 'gb18030' : encoding);
}

async function documentText(name: string, bytes: Buffer, signal: AbortSignal): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'reins-fetch-'));
  try {
    await writeFile(join(folder, name), bytes);
    return await readDocument(join(folder, name), signal);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** In a process of its own, so that a huge or tangled page holds up no session and can be stopped. */
async function markdownOf(html: string, url: URL, signal: AbortSignal): Promise<PageText> {
  const script = join(dirname(fileURLToPath(import.meta.url)), 'to-markdown.mjs');
  const limits = { signal, timeout: CONVERT_TIMEOUT_MS, maxBuffer: 2 * MAX_BYTES, windowsHide: true };
  const running = promisify(execFile)(process.execPath, [`--max-old-space-size=${MAX_HEAP_MIB}`, script], limits);
  running.child.stdin?.on('error', () => {}).end(JSON.stringify({ html, url }));
  try {
    return JSON.parse((await running).stdout);
  } catch {
    signal.throwIfAborted();
    throw new ToolError('failed', `${url.href} is too large or too tangled to be turned into text.`);
  }
}
