import { z } from 'zod';
import { ToolError } from '../../core/errors';
import { type Target, targetOf, writeAccess } from '../../workspace/access';
import { notFound } from '../../workspace/paths';
import { encodeText } from '../../workspace/text';
import { tool } from '../tool';
import { replaceText } from './replace';
import { type Rewrite, save, withRewrite } from './rewrite';
import { MAX_EDITED_BYTES, readBytes, textIn } from './text-file';

const input = z.object({
  path: z.string().min(1),
  old_text: z.string().min(1),
  new_text: z.string(),
  all: z.boolean().optional(),
});

export const editFile = tool({
  name: 'edit_file',
  description: 'Replace exact text in a file. old_text must occur once, unless all',
  module: 'files',
  risk: 'write',
  input,
  async prepare(args, context) {
    const target = targetOf(context.workspace, args.path);
    if (!target.stats) throw await notFound(context.workspace, target.relative);
    const access = await writeAccess(context, [target]);
    // Whether a text occurs in a secret is itself secret, so that waits for the user.
    const edit = target.secret ? undefined : editOf(target, args);
    return { ...(edit ? withRewrite(access, target, edit) : access), target, edit };
  },
  async run(args, context, { target, edit = editOf(target, args) }) {
    await save(target, edit, context);
    return { path: target.relative, line: edit.line, replaced: edit.count };
  },
});

function editOf(target: Target, args: z.infer<typeof input>): Rewrite & { line: number; count: number } {
  const refuse = (why: string): ToolError => new ToolError('failed', `${target.relative} ${why}`);
  if (args.old_text === args.new_text) throw new ToolError('invalid_arguments', 'old_text and new_text are the same.');
  if ((target.stats?.size ?? 0) > MAX_EDITED_BYTES) {
    throw refuse(`is over ${MAX_EDITED_BYTES >> 20} MiB, too large to edit here. Use run_command.`);
  }
  const oldBytes = readBytes(target);
  const old = textIn(oldBytes, target.relative);
  if (!encodeText(old)?.equals(oldBytes)) {
    throw refuse(`has bytes that are not ${old.encoding}, and an edit would damage them. Use run_command.`);
  }
  const { text, line, count } = replaceText(old.text, args.old_text, args.new_text, args.all ?? false);
  const bytes = encodeText({ ...old, text });
  if (!bytes) throw refuse(`is saved as ${old.encoding}, which lacks a character of new_text. Use others.`);
  return { bytes, texts: { before: old.text, after: text }, line, count };
}
