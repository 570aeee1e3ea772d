import { z } from 'zod';
import { isDocument, readDocument } from '../../documents/read';
import { isSavedOutput, readSavedOutput } from '../../sandbox/saved-output';
import { redact } from '../../store/secrets';
import { readAccess, type Target, targetOf } from '../../workspace/access';
import { notAFile, notFound } from '../../workspace/paths';
import { type Prepared, type ToolContext, tool } from '../tool';
import { afterLines, pageOf } from './page';
import { MAX_WHOLE_BYTES, readBytes, streamText, textIn } from './text-file';

/** Left for the fields beside the content. */
const FIELD_TOKENS = 80;

interface Source {
  pieces: string[] | AsyncIterable<string>;
  encoding?: string;
}

export const readFile = tool({
  name: 'read_file',
  description: 'Read a text, PDF, Word or PowerPoint file',
  module: 'files',
  risk: 'read',
  input: z.object({
    path: z.string().min(1),
    offset: z.int().min(0).optional().describe('First line, from 1'),
    limit: z.int().min(0).optional().describe('Lines'),
    column: z.int().optional(),
    encoding: z.string().optional(),
  }),
  prepare({ path }, { workspace }): Prepared & { target?: Target } {
    if (isSavedOutput(path)) return {};
    const target = targetOf(workspace, path);
    return { ...(target.stats && readAccess([target])), target };
  },
  async run({ path, offset, limit, column, encoding: given }, context, { target }) {
    const { pieces, encoding }: Source = target
      ? await sourceOf(target, given, context)
      : { pieces: [await readSavedOutput(context.sessionId, path)] };
    const { content, ...next } = await pageOf(pieces, {
      offset: positive(offset),
      limit: positive(limit),
      column: positive(column),
      tokens: context.resultTokens - FIELD_TOKENS,
    });
    const [whole] = next.nextOffset && Array.isArray(pieces) ? pieces : [];
    return {
      path: target?.relative ?? path,
      ...(encoding && encoding !== 'utf-8' && { encoding }),
      ...(whole && { totalLines: afterLines(whole, Infinity).lines + (whole.endsWith('\n') ? 0 : 1) }),
      ...next,
      ...(content === '' && { note: 'It is empty.' }),
      ...(encoding && content.includes('\uFFFD') && { note: `Some bytes are not ${encoding}. Try another encoding.` }),
      content,
    };
  },
});

/** Models write 0 for "no particular value". */
const positive = (value?: number): number | undefined => (value && value > 0 ? value : undefined);

/** Keys are hidden before the page is cut, or a cut through one would let both halves out. */
async function sourceOf(target: Target, given: string | undefined, context: ToolContext): Promise<Source> {
  const { absolute, relative, stats } = target;
  if (!stats) throw await notFound(context.workspace, relative);
  if (stats.isDirectory()) throw notAFile(relative);
  if (isDocument(relative)) return { pieces: [redact(await readDocument(absolute, context.signal))] };
  if (stats.size > MAX_WHOLE_BYTES) return streamText(target, given, context.signal);
  const { text, encoding } = textIn(readBytes(target), relative, given);
  // Old Mac programs end lines with a bare carriage return.
  return { pieces: [redact(text.includes('\n') ? text : text.replaceAll('\r', '\n'))], encoding };
}
