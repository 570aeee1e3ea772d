import { z } from 'zod';
import { ToolError } from '../../core/errors';
import type { Block } from '../../documents/blocks';
import { findPictures } from '../../documents/pictures';
import { prepareWrite } from '../../workspace/access';
import { resolvePath } from '../../workspace/paths';
import type { Prepared, ToolContext } from '../tool';

/** Some eighty pages, and more than a model writes in one reply. Converting more would hold up other sessions. */
const MAX_MARKDOWN_CHARACTERS = 200_000;

export interface Draft extends Prepared {
  target: { absolute: string; relative: string };
  blocks: Block[];
  pictureFiles: Map<string, string>;
}

export function draftInput(extension: string): z.ZodObject<{ path: z.ZodString; markdown: z.ZodString }> {
  return z.object({
    path: z
      .string()
      .refine((path) => path.toLowerCase().endsWith(extension), `must end in ${extension}`)
      .describe(`Ends in ${extension}`),
    markdown: z.string().min(1).max(MAX_MARKDOWN_CHARACTERS),
  });
}

/** Whatever is wrong with the content comes out here, before the user is asked anything. */
export async function prepareDraft(
  args: { path: string; markdown: string },
  context: ToolContext,
  maxColumns: number,
): Promise<Draft> {
  const write = await prepareWrite(context, [args.path]);
  const { parseMarkdown } = await import('../../documents/markdown');
  const blocks = parseMarkdown(args.markdown);
  if (blocks.every(({ kind }) => kind === 'rule' || kind === 'comment'))
    throw new ToolError('invalid_arguments', 'markdown has nothing to show. Give the whole content.');
  if (blocks.some((block) => block.kind === 'table' && block.align.length > maxColumns))
    throw new ToolError(
      'invalid_arguments',
      `A table of over ${maxColumns} columns does not fit. Split it, or save it with write_table.`,
    );
  const pictureFiles = await findPictures(context.workspace, blocks);
  return { ...write, target: resolvePath(context.workspace, args.path), blocks, pictureFiles };
}
