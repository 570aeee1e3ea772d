import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import { isToolError, ToolError } from '../../core/errors';
import { refuseRepeat, sendOnce } from '../../mail/ledger';
import { type Mailbox, mailboxesOf, writeMailbox } from '../../mail/mailbox';
import { mailAccount } from '../../mail/settings';
import { hashOf } from '../../workspace/hash';
import { existingFile } from '../../workspace/paths';
import { explained } from '../../workspace/system-errors';
import { tool } from '../tool';

/** As many as a person can check on a card. */
const MAX_RECIPIENTS = 50;
const MAX_ATTACHMENTS = 20;
const MAX_SUBJECT_CHARS = 300;
const MAX_BODY_CHARS = 100_000;
/** Once encoded, this is the 25 MB that the large providers take. */
const MAX_ATTACHED_BYTES = 18_000_000;

const addresses = z.array(z.string());

export const sendEmail = tool({
  name: 'send_email',
  description: 'Send a plain-text email from the user’s account. The user approves it first.',
  module: 'mail',
  risk: 'external',
  input: z.object({
    to: addresses.min(1),
    cc: addresses.optional(),
    bcc: addresses.optional(),
    subject: z
      .string()
      .trim()
      .min(1)
      .max(MAX_SUBJECT_CHARS)
      .refine((subject) => !/\p{Cc}/u.test(subject), 'must be one line'),
    body: z.string().max(MAX_BODY_CHARS),
    attachments: z.array(z.string()).max(MAX_ATTACHMENTS).optional().describe('Paths in the workspace'),
  }),
  async prepare(args, { workspace, sessionId, state }) {
    const account = mailAccount();
    if (!account)
      throw new ToolError('failed', 'No mail account is set. The user can add one in Settings, under Web and mail.');
    const { subject, body } = args;
    const [from] = mailboxesOf('from', [account.from]) as [Mailbox];
    const to = mailboxesOf('to', args.to);
    const cc = mailboxesOf('cc', args.cc ?? []);
    const bcc = mailboxesOf('bcc', args.bcc ?? []);
    const recipients = [...to, ...cc, ...bcc].map(({ address }) => address.toLowerCase()).sort();
    if (recipients.length > MAX_RECIPIENTS)
      throw new ToolError('invalid_arguments', `to: a message has at most ${MAX_RECIPIENTS} recipients.`);
    const files = await readAttachments(workspace, args.attachments ?? []);
    const content = [recipients, subject, body.trim(), files.map((file) => hashOf(file.content))];
    const id = hashOf(JSON.stringify([sessionId, state.run?.id, content]));
    refuseRepeat(id);
    const attachments = files.map(({ path, content }) => ({ filename: basename(path), content }));
    const card = {
      kind: 'email' as const,
      from: writeMailbox(from),
      to: to.map(writeMailbox),
      cc: cc.map(writeMailbox),
      bcc: bcc.map(writeMailbox),
      subject,
      body,
      attachments: files.map(({ path, content }) => ({ path, bytes: content.length })),
    };
    return {
      id,
      account,
      card,
      // The bytes that the fingerprint covers are the bytes that go.
      message: { from, to, cc, bcc, subject, text: body, attachments },
      ask: 'email' as const,
      fingerprint: hashOf(JSON.stringify([account.host, card, content])),
      preview: () => card,
    };
  },
  async run(_args, { signal, show }, { id, account, card, message }) {
    const { send } = await import('../../mail/smtp');
    const isUnsent = (error: unknown): boolean => !(isToolError(error) && error.code === 'interrupted');
    const receipt = await sendOnce(id, () => send(account, message, signal), isUnsent);
    show(card);
    return {
      ...receipt,
      ...(receipt.rejected.length > 0 && { note: 'It went to the accepted addresses only. Tell the user.' }),
    };
  },
});

async function readAttachments(workspace: string, paths: string[]): Promise<{ path: string; content: Buffer }[]> {
  const files = await Promise.all([...new Set(paths)].map((path) => existingFile(workspace, path)));
  if (files.reduce((sum, { bytes }) => sum + bytes, 0) > MAX_ATTACHED_BYTES)
    throw new ToolError('invalid_arguments', `attachments: together they are over ${MAX_ATTACHED_BYTES / 1e6} MB.`);
  return Promise.all(
    files.map(async ({ absolute, relative }) => ({
      path: relative,
      content: await readFile(absolute).catch((error: unknown) => Promise.reject(explained(error, `read ${relative}`))),
    })),
  );
}
