import { z } from 'zod';
import { RequestError } from '../core/errors';
import { savedKey, saveKey } from '../store/secrets';
import { settingsFile } from '../store/settings-file';
import { parseMailbox } from './mailbox';

const KEY_NAME = 'smtp';
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

const Saved = z.object({
  host: z
    .string()
    .trim()
    .regex(/^([\w.-]+|[\da-f]*:[\da-f:]*:[\da-f]*)$/i, 'give only the server’s name, such as smtp.example.com'),
  port: z.int().min(1).max(65_535),
  security: z.enum(['tls', 'starttls', 'none']),
  user: z.string().trim().optional(),
  from: z
    .string()
    .trim()
    .refine((from) => parseMailbox(from), 'give one address, such as Ada <ada@example.com>'),
});

export const MailInput = Saved.extend({
  password: z.string().optional().describe('Kept if left out, while the host and the user stay the same'),
});
export type MailAccount = z.infer<typeof MailInput>;

export const MailSummary = Saved.extend({ hasPassword: z.boolean() });
export type MailSummary = z.infer<typeof MailSummary>;

const file = settingsFile('mail.json', z.object({ account: Saved.optional() }));

export function mailAccount(): MailAccount | undefined {
  const { account } = file.read();
  return account && { ...account, password: savedKey(KEY_NAME) };
}

export function mailSummary(): MailSummary | undefined {
  const { account } = file.read();
  return account && { ...account, hasPassword: !!savedKey(KEY_NAME) };
}

/** Completes `input`. A password that is already known goes only to the server that it was given for. */
export function mailAccountOf({ password, ...input }: MailAccount): MailAccount {
  if (!input.user) return input;
  const current = mailAccount();
  const kept = password || (current?.host === input.host && current.user === input.user ? current.password : undefined);
  if (!kept) throw new RequestError('bad_request', `password: give the password of ${input.user}.`);
  if (input.security === 'none' && !LOOPBACK.test(input.host))
    throw new RequestError('bad_request', 'security: a password is never sent unencrypted. Choose TLS or STARTTLS.');
  return { ...input, password: kept };
}

export function saveMailAccount(account: MailAccount | undefined): void {
  saveKey(KEY_NAME, account?.password);
  file.write({ account: account && Saved.parse(account) });
}
