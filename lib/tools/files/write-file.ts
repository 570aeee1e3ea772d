import { z } from 'zod';
import { ToolError } from '../../core/errors';
import { REDACTED, redact } from '../../store/secrets';
import { type Target, targetOf, writeAccess } from '../../workspace/access';
import { decodeText, detectEncoding, encodeText } from '../../workspace/text';
import { tool } from '../tool';
import { type Rewrite, save, withRewrite } from './rewrite';
import { MAX_EDITED_BYTES, readBytes } from './text-file';

const OFFICE_FILE = /\.(docx|xlsx|pptx)$/i;

export const writeFile = tool({
  name: 'write_file',
  description: 'Create or replace a text file, making folders as needed',
  module: 'files',
  risk: 'write',
  input: z.object({ path: z.string().min(1), content: z.string() }),
  async prepare({ path, content }, context) {
    const target = targetOf(context.workspace, path);
    if (path.endsWith('/')) {
      throw new ToolError(
        'invalid_arguments',
        `path: ${path} names a folder. Add a file name; folders are made as needed.`,
      );
    }
    if (OFFICE_FILE.test(path)) {
      throw new ToolError(
        'invalid_arguments',
        `Text saved as ${path} would not open. Call find_tools for a tool that writes this format.`,
      );
    }
    const access = await writeAccess(context, [target]);
    const rewrite = rewriteOf(target, content);
    return { ...withRewrite(access, target, rewrite), target, rewrite };
  },
  async run(_, context, { target, rewrite }) {
    await save(target, rewrite, context);
    return { path: target.relative, bytes: rewrite.bytes.length };
  },
});

/** A file that is replaced keeps its encoding where that can hold the text, since other programs expect it. */
function rewriteOf(target: Target, content: string): Rewrite {
  const bytes = Buffer.from(content);
  if (!target.stats) return { bytes, texts: { before: '', after: content } };
  const oldBytes = target.stats.size <= MAX_EDITED_BYTES ? readBytes(target) : undefined;
  const encoding = oldBytes && detectEncoding(oldBytes);
  if (!oldBytes || !encoding) return { bytes };
  const old = decodeText(oldBytes, encoding);
  if (content.includes(REDACTED) && redact(old.text) !== old.text) {
    throw new ToolError(
      'conflict',
      `${target.relative} holds a key that you were shown as ${REDACTED}, and this would erase it. Use edit_file on the other lines.`,
    );
  }
  const text = old.bom ? content.replace(/^\uFEFF/, '') : content;
  return { bytes: encodeText({ ...old, text }) ?? bytes, texts: { before: old.text, after: text } };
}
