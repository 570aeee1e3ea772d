import { execFile } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { ToolError } from '../core/errors';
import { singleton } from '../core/singleton';

const MIB = 1024 * 1024;
/** A document is parsed whole, in memory. */
const MAX_FILE_BYTES = 100 * MIB;
/** About ten thousand pages of prose. */
const MAX_TEXT_BYTES = 32 * MIB;
const MAX_HEAP_MIB = 1024;
const TIMEOUT_MS = 120_000;
/** Reading on from an offset finds the text here. Two of the largest texts fit, or many usual ones. */
const CACHE_CHARACTERS = 2 * MAX_TEXT_BYTES;
const CACHE_MS = 10 * 60_000;
/** How `extract/main.mjs` exits when the file is at fault. */
const UNREADABLE_EXIT = 65;

const READABLE = ['.pdf', '.docx', '.docm', '.dotx', '.pptx', '.pptm', '.ppsx'];
/** Claimed too, so that the answer is "save it as .docx" and not "a binary file". */
const OUTDATED = ['.doc', '.ppt'];

const cache = singleton('documents.texts', () => new Map<string, string>());

export function isDocument(path: string): boolean {
  return [...READABLE, ...OUTDATED].includes(extname(path).toLowerCase());
}

/** The text of a PDF, Word or PowerPoint file, with a line that marks each page or slide. */
export async function readDocument(absolute: string, signal: AbortSignal): Promise<string> {
  const name = basename(absolute);
  const { size, mtimeMs, ctimeMs } = await stat(absolute);
  if (size > MAX_FILE_BYTES) throw tooLarge(name, `it is over ${MAX_FILE_BYTES / MIB} MiB`);
  const key = [absolute, size, mtimeMs, ctimeMs].join('\0');
  return cache().get(key) ?? keep(key, await extract(absolute, name, signal));
}

function keep(key: string, text: string): string {
  const texts = cache().set(key, text);
  let characters = [...texts.values()].reduce((sum, { length }) => sum + length, 0);
  for (const [oldest, { length }] of texts) {
    if (characters <= CACHE_CHARACTERS) break;
    texts.delete(oldest);
    characters -= length;
  }
  setTimeout(() => texts.delete(key), CACHE_MS).unref();
  return text;
}

/** Parsing runs in a process of its own: it holds up no session, stops at once, and gives all its memory back. */
async function extract(absolute: string, name: string, signal: AbortSignal): Promise<string> {
  const script = join(dirname(fileURLToPath(import.meta.url)), 'extract', 'main.mjs');
  const args = [`--max-old-space-size=${MAX_HEAP_MIB}`, '--no-warnings', script, absolute];
  const limits = { signal, timeout: TIMEOUT_MS, maxBuffer: MAX_TEXT_BYTES, windowsHide: true };
  try {
    return (await promisify(execFile)(process.execPath, args, limits)).stdout;
  } catch (error) {
    signal.throwIfAborted();
    const { code, killed, stdout, stderr } = error as {
      code?: unknown;
      killed?: boolean;
      stdout: string;
      stderr: string;
    };
    if (code === UNREADABLE_EXIT) throw new ToolError('failed', `${name} ${stdout}`);
    if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
      throw tooLarge(name, `its text is over ${MAX_TEXT_BYTES / MIB} MiB`);
    if (stderr?.includes('out of memory')) throw tooLarge(name, `it needs over ${MAX_HEAP_MIB} MiB of memory`);
    if (killed) throw tooLarge(name, `it takes over ${TIMEOUT_MS / 1000} s`);
    throw error;
  }
}

function tooLarge(name: string, why: string): ToolError {
  return new ToolError('failed', `${name} is too large to read: ${why}. Split it into smaller files.`);
}
