// What writing and editing share: the diff on the card, and saving.
import type { Target } from '../../workspace/access';
import { hashOf } from '../../workspace/hash';
import { writeAtomic } from '../../workspace/write';
import type { Prepared, RunContext } from '../tool';
import { diffPreview } from './diff';

/** About a thousand lines on the card. The conversation keeps less, since every write leaves one there. */
const CARD_CHARS = 60_000;
const CONVERSATION_CHARS = 10_000;

export interface Rewrite {
  bytes: Buffer;
  /** Absent where no diff can be shown, as for a binary file. */
  texts?: { before: string; after: string };
}

/** A secret gets neither a diff nor a hash, since both go in the log. */
export function withRewrite(access: Prepared, target: Target, { bytes, texts }: Rewrite): Prepared {
  if (target.secret) return access;
  const prepared = { ...access, expected: { [target.relative]: hashOf(bytes) } };
  if (!texts) return prepared;
  return { ...prepared, preview: () => diffPreview(target.relative, texts.before, texts.after, CARD_CHARS) };
}

export async function save(target: Target, { bytes, texts }: Rewrite, { show }: RunContext): Promise<void> {
  await writeAtomic(target.absolute, bytes);
  if (texts && !target.secret) show(await diffPreview(target.relative, texts.before, texts.after, CONVERSATION_CHARS));
}
