import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '@/e2e/support/scratch';
import { SMTP_PASSWORD, startSmtp } from '@/e2e/support/smtp';
import { runTool, toolContext } from '@/e2e/support/tool-context';
import { type MailAccount, mailAccountOf, mailSummary, saveMailAccount } from '../../mail/settings';
import { sendEmail } from './send-email';

const LETTER = { to: ['Bo <bo@example.com>'], subject: 'Sales', body: 'See the file.' };
const ACCOUNT = { host: '127.0.0.1', port: 1, security: 'none', user: 'ada', from: 'Ada <ada@example.com>' } as const;

async function setUp(confirm?: () => Promise<void>) {
  const smtp = await startSmtp(confirm);
  onTestFinished(smtp.stop);
  const use = (changes: Partial<MailAccount> = {}) =>
    saveMailAccount({ ...ACCOUNT, port: smtp.port, password: SMTP_PASSWORD, ...changes });
  use();
  const context = toolContext(scratchFolder({ 'out/销售.csv': 'a,b\n1,2\n' }), { sessionId: randomUUID() });
  const send = (changes: object = {}, signal = context.signal) =>
    runTool(sendEmail, { ...LETTER, ...changes }, { ...context, signal });
  return { ...smtp, context, use, send };
}

test('the card shows the whole message, and that is what arrives', async () => {
  const { context, received, send } = await setUp();
  const args = {
    ...LETTER,
    cc: ['cy@example.com，di@example.com'],
    bcc: ['eve@example.com'],
    attachments: ['out/销售.csv'],
  };
  const prepared = await sendEmail.prepare?.(args, context);
  expect([prepared?.ask, prepared?.subject]).toEqual(['email', undefined]);
  expect(await prepared?.preview?.()).toEqual({
    ...args,
    kind: 'email',
    from: 'Ada <ada@example.com>',
    cc: ['cy@example.com', 'di@example.com'],
    attachments: [{ path: 'out/销售.csv', bytes: 8 }],
  });
  expect(received).toEqual([]);

  await send(args);
  const [{ recipients = [], raw = '' } = {}] = received;
  expect(recipients).toEqual(['bo', 'cy', 'di', 'eve'].map((name) => `${name}@example.com`));
  for (const part of ['Subject: Sales', 'See the file.', btoa('a,b\n1,2\n'), encodeURIComponent('销售')])
    expect(raw).toContain(part);
  expect(raw).not.toContain('eve@');
});

test('an approval does not cover an attachment that has changed', async () => {
  const { context } = await setUp();
  const fingerprint = async () =>
    (await sendEmail.prepare?.({ ...LETTER, attachments: ['out/销售.csv'] }, context))?.fingerprint;
  const before = await fingerprint();
  expect(await fingerprint()).toBe(before);
  writeFileSync(join(context.workspace, 'out/销售.csv'), 'a,b\n9,9\n');
  expect(await fingerprint()).not.toBe(before);
});

test('a message goes once, even if it is asked for twice at the same moment', async () => {
  const { received, send } = await setUp();
  await Promise.allSettled([send(), send()]);
  await expect(send({ to: ['BO@example.com'] })).rejects.toThrow(/already been sent/);
  expect(received).toHaveLength(1);
  await send({ body: 'Another.' });
  expect(received).toHaveLength(2);
});

test('a message that may have gone is reported so, and is not sent again', async () => {
  const stop = new AbortController();
  const { received, send } = await setUp(() => new Promise(() => stop.abort()));
  await expect(send({}, stop.signal)).rejects.toMatchObject({ code: 'interrupted' });
  await expect(send()).rejects.toThrow(/may have been/);
  expect(received).toHaveLength(1);
});

test('a message that surely did not go can be tried again', async () => {
  const { received, send, use } = await setUp();
  use({ password: 'wrong' });
  await expect(send()).rejects.toThrow(/Nothing was sent.*refused the login/);
  use({ security: 'starttls' });
  await expect(send()).rejects.toThrow(/Nothing was sent.*STARTTLS/);
  expect(received).toEqual([]);
  use();
  await send();
  expect(received).toHaveLength(1);
});

test('refused recipients are named', async () => {
  const { send } = await setUp();
  await expect(send({ to: ['nobody@example.com'] })).rejects.toThrow(/Nothing was sent.*No such user/);
  expect(await send({ cc: ['nobody@example.com'] })).toMatchObject({
    accepted: ['bo@example.com'],
    rejected: ['nobody@example.com'],
  });
});

test.each([
  [{ to: ['bo@example.com\r\nBcc: eve@example.com'] }, /not an address/],
  [{ to: ['"bo@example.com" <eve@example.org>'] }, /not an address/],
  [{ to: ['bo@example.com eve@example.com'] }, /not an address/],
  [{ to: ['Bo'] }, /not an address/],
  [{ subject: 'Hi\r\nBcc: eve@example.com' }, /one line/],
  [{ attachments: ['../x'] }, /outside the workspace/],
  [{ attachments: ['none.csv'] }, /does not exist/],
])('%j is refused', async (changes, message) => {
  const { received, send } = await setUp();
  await expect(send(changes)).rejects.toThrow(message);
  expect(received).toEqual([]);
});

test('the password stays with its server, is never sent in the clear, and does not return to the page', async () => {
  await setUp();
  expect(mailAccountOf(ACCOUNT).password).toBe(SMTP_PASSWORD);
  expect(() => mailAccountOf({ ...ACCOUNT, host: 'smtp.example.com', security: 'tls' })).toThrow(/give the password/);
  expect(() => mailAccountOf({ ...ACCOUNT, host: 'smtp.example.com', password: 'x' })).toThrow(/unencrypted/);
  expect(JSON.stringify(mailSummary())).not.toContain(SMTP_PASSWORD);
});
