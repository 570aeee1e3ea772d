// Prints the text of the document named by its argument. Plain JavaScript, since Node runs it as it is.
import { readFile } from 'node:fs/promises';
import { Unreadable } from './unreadable.mjs';

const UNREADABLE_EXIT = 65;
/** Readers accept a PDF header anywhere this near the start. */
const HEADER_BYTES = 1024;
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

/**
 * Goes by the content, since a file's extension is often wrong.
 * @param {Buffer} bytes
 * @returns {Promise<string>}
 */
async function extract(bytes) {
  if (bytes.length === 0) throw new Unreadable('is empty (0 bytes).');
  if (bytes.subarray(0, 2).toString() === 'PK') return extractOffice(bytes);
  if (bytes.subarray(0, HEADER_BYTES).includes('%PDF-')) return (await import('./pdf.mjs')).pdfText(bytes);
  if (!bytes.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE))
    throw new Unreadable('is damaged, or is not a PDF, Word or PowerPoint file despite its name.');
  throw bytes.includes(Buffer.from('EncryptedPackage', 'utf16le'))
    ? Unreadable.encrypted()
    : new Unreadable('is in the format of Office 97–2003. Save it as .docx, .pptx or PDF, and read that.');
}

/**
 * @param {Buffer} bytes
 * @returns {Promise<string>}
 */
async function extractOffice(bytes) {
  const parts = (await import('./package.mjs')).xmlParts(bytes);
  const names = Object.keys(parts);
  if (names.some((name) => name.startsWith('ppt/'))) return (await import('./slides.mjs')).slidesText(parts);
  if (names.some((name) => name.startsWith('word/'))) return (await import('./word.mjs')).wordText(parts);
  throw new Unreadable('is an archive, but not a Word or PowerPoint file despite its name.');
}

// Standard output is the answer, so no library may chat on it.
console.log = console.error;
try {
  const text = await extract(await readFile(process.argv[2] ?? ''));
  // Office puts no-break spaces where people typed plain ones, and a search for the phrase would miss them.
  process.stdout.write(text.replaceAll('\u00a0', ' '));
} catch (error) {
  // A parser that is missing is a fault of the installation, not of the file.
  const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
  if (code === 'ERR_MODULE_NOT_FOUND') throw error;
  const damaged = `is damaged and cannot be read (${String(message).split('\n')[0]?.slice(0, 200)}). Save or download it again.`;
  const reason = code === 'EACCES' ? 'may not be read by this account.' : damaged;
  process.stdout.write(error instanceof Unreadable ? message : reason);
  process.exitCode = UNREADABLE_EXIT;
}
