import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';

export const SMTP_PASSWORD = 'smtp-password-4471';

export interface Smtp {
  port: number;
  received: { recipients: string[]; raw: string }[];
  stop(): void;
}

/** A real SMTP server on loopback. It refuses `nobody@…`, and confirms a message once `confirm` has settled. */
export async function startSmtp(confirm?: () => Promise<void>, options?: SMTPServerOptions): Promise<Smtp> {
  const received: Smtp['received'] = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, done) =>
      password === SMTP_PASSWORD ? done(null, { user: username }) : done(new Error('Wrong password')),
    onRcptTo: ({ address }, _session, done) => done(address.startsWith('nobody@') ? new Error('No such user') : null),
    async onData(stream, { envelope }, done) {
      received.push({ recipients: envelope.rcptTo.map(({ address }) => address), raw: await text(stream) });
      await Promise.resolve(confirm?.()).then(() => done(), done);
    },
    ...options,
  });
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.server.address() as AddressInfo).port, received, stop: () => server.close() };
}
