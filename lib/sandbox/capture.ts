// Holds the start and the end of a command's output, in bounded memory, and passes some of it on as it comes.
import { stripVTControlCharacters } from 'node:util';
import { redact } from '../store/secrets';

/** Kept at each end. A build log fits whole; a flood costs no more than this. */
const KEPT_BYTES = 1024 * 1024;
/** The page redraws about this often, and nobody reads more than a screen or two in that time. */
const LIVE_EVERY_MS = 100;
const LIVE_BYTES = 8192;
/** A cut moves this far at most to fall between words, so that it cannot split a key and let the pieces through. */
const MAX_WORD_BYTES = 512;

export interface Capture {
  add(chunk: Buffer): void;
  /** Ends the live view, and returns what was kept. */
  finish(): string;
}

export function capture(onOutput?: (text: string) => void): Capture {
  const head: Buffer[] = [];
  let ring: Buffer | undefined;
  let total = 0;
  let shown = 0;
  let timer: NodeJS.Timeout | undefined;

  /** The bytes from `from` on, which must be among the last `KEPT_BYTES` once the head is full. */
  function since(from: number): Buffer {
    if (!ring) return Buffer.concat(head).subarray(from);
    const [start, end] = [from % KEPT_BYTES, total % KEPT_BYTES];
    if (start < end || from === total) return ring.subarray(start, end);
    return Buffer.concat([ring.subarray(start), ring.subarray(0, end)]);
  }

  function show(last: boolean): void {
    timer = undefined;
    const skips = total - shown > LIVE_BYTES;
    const unseen = skips ? fromWord(since(total - LIVE_BYTES)) : since(shown);
    const whole = last ? unseen : toWord(unseen);
    shown = total - (unseen.length - whole.length);
    if (whole.length > 0) onOutput?.((skips ? '\n…\n' : '') + readable(whole));
  }

  return {
    add(chunk) {
      if (total < KEPT_BYTES) head.push(Buffer.from(chunk.subarray(0, KEPT_BYTES - total)));
      if (total + chunk.length > KEPT_BYTES) ring ??= Buffer.concat(head);
      for (let done = 0; ring && done < chunk.length;) done += chunk.copy(ring, (total + done) % KEPT_BYTES, done);
      total += chunk.length;
      if (onOutput) timer ??= setTimeout(show, LIVE_EVERY_MS, false);
    },
    finish() {
      clearTimeout(timer);
      if (onOutput) show(true);
      const start = Buffer.concat(head);
      if (total <= 2 * KEPT_BYTES) return readable(ring ? Buffer.concat([start, since(KEPT_BYTES)]) : start);
      const [first, last] = [toWord(start), fromWord(since(total - KEPT_BYTES))];
      return `${readable(first)}\n[${total - first.length - last.length} bytes were not kept]\n${readable(last)}`;
    },
  };
}

const isSpace = (byte: number): boolean => byte <= 0x20;

function toWord(bytes: Buffer): Buffer {
  return bytes.subarray(0, Math.max(bytes.findLastIndex(isSpace) + 1, bytes.length - MAX_WORD_BYTES));
}

function fromWord(bytes: Buffer): Buffer {
  return bytes.subarray(bytes.subarray(0, MAX_WORD_BYTES).findIndex(isSpace) + 1);
}

/** As a terminal would leave it: no colour codes, and only the last state of a progress bar. */
function readable(bytes: Buffer): string {
  const text = stripVTControlCharacters(bytes.toString());
  const settled = text.includes('\r') ? text.replace(/(?<![^\r\n])[^\r\n]*\r(?=[^\r\n])/g, '') : text;
  return redact(settled.replaceAll('\0', '\u2400'));
}
