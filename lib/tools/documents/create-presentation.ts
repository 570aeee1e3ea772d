import { loadPictures } from '../../documents/pictures';
import { writeAtomic } from '../../workspace/write';
import { tool } from '../tool';
import { draftInput, prepareDraft } from './draft';

/** As many as stay readable across a slide. */
const MAX_COLUMNS = 14;

export const createPresentation = tool({
  name: 'create_presentation',
  description:
    'Make PowerPoint slides (.pptx) from Markdown. "# Title" and a line under it are the cover; each "## Heading" starts a slide of lists, tables, code, or workspace images and charts as ![caption](path). <!-- text --> is a speaker note. A full slide continues on the next.',
  module: 'documents',
  risk: 'write',
  input: draftInput('.pptx'),
  prepare: (args, context) => prepareDraft(args, context, MAX_COLUMNS),
  async run(_args, { signal }, { target, blocks, pictureFiles }) {
    const { slidesFile } = await import('../../documents/slides/write');
    const { bytes, slides } = await slidesFile(blocks, await loadPictures(pictureFiles, signal));
    signal.throwIfAborted();
    await writeAtomic(target.absolute, bytes);
    return { path: target.relative, slides, bytes: bytes.length };
  },
});
