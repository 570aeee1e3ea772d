// One conversation with the user's SMTP server. It is never retried, and it knows whether a failure came too late to be sure.
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import MailComposer from 'nodemailer/lib/mail-composer';
import SMTPConnection from 'nodemailer/lib/smtp-connection';
import { unlessAborted } from '../core/abort';
import { messageOf, ToolError } from '../core/errors';
import { REDACTED } from '../store/secrets';
import type { Mailbox } from './mailbox';
import type { MailAccount } from './settings';

const TIMEOUTS = { connectionTimeout: 15_000, greetingTimeout: 15_000, dnsTimeout: 15_000, socketTimeout: 120_000 };

export interface Message {
  from: Mailbox;
  to: Mailbox[];
  cc: Mailbox[];
  bcc: Mailbox[];
  subject: string;
  text: string;
  attachments: { filename: string; content: Buffer }[];
}

export interface Receipt {
  messageId: string;
  accepted: string[];
  rejected: string[];
}

/** Connects and logs in, and sends nothing. */
export async function verify(account: MailAccount, signal: AbortSignal): Promise<void> {
  await converse(account, signal, async () => {}).catch((error: unknown) => Promise.reject(explained(error, account)));
}

/** Throws `interrupted` if the message may have gone. After any other error it has not. */
export async function send(account: MailAccount, message: Message, signal: AbortSignal): Promise<Receipt> {
  const mime = new MailComposer({ ...message, disableFileAccess: true, disableUrlAccess: true }).compile();
  const bytes = await mime.build();
  let handedOver = false;
  const data = new Readable({
    read() {
      handedOver = true;
      this.push(bytes);
      this.push(null);
    },
  });
  try {
    const { accepted, rejected } = await converse(account, signal, (connection) =>
      promisify(connection.send).call(connection, { ...mime.getEnvelope(), size: bytes.length }, data),
    );
    return { messageId: mime.messageId(), accepted, rejected };
  } catch (error) {
    const { responseCode, code } = error as { responseCode?: number; code?: string };
    if (handedOver && !responseCode && code !== 'EENVELOPE' && code !== 'EMESSAGE')
      throw new ToolError(
        'interrupted',
        `The connection ended before ${account.host} confirmed the message. It may have been sent: ask the user to check.`,
      );
    signal.throwIfAborted();
    throw new ToolError('failed', `Nothing was sent. ${explained(error, account).message}`);
  }
}

async function converse<T>(
  account: MailAccount,
  signal: AbortSignal,
  work: (connection: SMTPConnection) => Promise<T>,
): Promise<T> {
  const { host, port, security, user, password } = account;
  const connection = new SMTPConnection({
    host,
    port,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    ...TIMEOUTS,
  });
  const broken = new Promise<never>((_, reject) => connection.on('error', reject));
  const talk = async (): Promise<T> => {
    await promisify(connection.connect).call(connection);
    if (user) await promisify(connection.login).call(connection, { user, pass: password });
    return work(connection);
  };
  try {
    signal.throwIfAborted();
    return await unlessAborted(Promise.race([talk(), broken]), signal);
  } finally {
    connection.close();
  }
}

function explained(error: unknown, { host, port, password }: MailAccount): ToolError {
  const { code = '' } = error as { code?: string };
  const said = password ? messageOf(error).replaceAll(password, REDACTED) : messageOf(error);
  if (code === 'EAUTH')
    return new ToolError(
      'failed',
      `${host} refused the login (${said}). Many providers want an app password, not the account’s own.`,
    );
  if (code === 'EENVELOPE' || code === 'EMESSAGE')
    return new ToolError('failed', `${host} refused the message: ${said}`);
  return new ToolError(
    'failed',
    `${host}:${port} could not be used (${said.trim()}). Check the host, port and security in Settings, under Web and mail.`,
  );
}
