import { loadPictures } from '../../documents/pictures';
import { writeAtomic } from '../../workspace/write';
import { tool } from '../tool';
import { draftInput, prepareDraft } from './draft';

/** As many as stay readable across a page turned sideways. */
const MAX_COLUMNS = 20;

export const createDocument = tool({
  name: 'create_document',
  description:
    'Make a Word document (.docx), such as a report or letter, from Markdown: headings, lists, tables, code, links, footnotes, and workspace images or charts as ![caption](path).',
  module: 'documents',
  risk: 'write',
  input: draftInput('.docx'),
  prepare: (args, context) => prepareDraft(args, context, MAX_COLUMNS),
  async run(_args, { signal }, { target, blocks, pictureFiles }) {
    const { wordFile } = await import('../../documents/word/write');
    const bytes = await wordFile(blocks, await loadPictures(pictureFiles, signal));
    signal.throwIfAborted();
    await writeAtomic(target.absolute, bytes);
    return { path: target.relative, bytes: bytes.length };
  },
});
