import { domainToASCII } from 'node:url';
import addressparser from 'nodemailer/lib/addressparser';
import { ToolError } from '../core/errors';

export interface Mailbox {
  name: string;
  address: string;
}

const ADDRESS = /^([\w.!#$%&'*+/=?^`{|}~-]+)@([^\s@]+\.[^\s@.]+|localhost)$/;
/** These could break a header, or make the card show something other than what is sent. */
const UNSEEN = /[\p{Cc}\p{Cf}]/u;

/** The mailboxes in a list such as `Ada <ada@example.com>, bo@example.com`, or nothing if any part is not one. */
function parseList(text: string): Mailbox[] | undefined {
  if (UNSEEN.test(text)) return undefined;
  const mailboxes = addressparser(text.replace(/[，；、]/g, ','), { flatten: true }).map(({ name, address = '' }) => {
    const [, local, domain = ''] = ADDRESS.exec(address) ?? [];
    // A look-alike domain shows on the card in its plain ASCII spelling.
    const ascii = domainToASCII(domain);
    // A name that holds an address is a second recipient with its comma missing, or a disguise.
    return local && ascii && !name.includes('@') ? { name, address: `${local}@${ascii}` } : undefined;
  });
  return mailboxes.length > 0 && mailboxes.every((one) => one !== undefined) ? mailboxes : undefined;
}

export function parseMailbox(text: string): Mailbox | undefined {
  const mailboxes = parseList(text);
  return mailboxes?.length === 1 ? mailboxes[0] : undefined;
}

export function mailboxesOf(field: string, texts: string[]): Mailbox[] {
  return texts.flatMap((text) => {
    const mailboxes = parseList(text.trim());
    if (mailboxes) return mailboxes;
    throw new ToolError(
      'invalid_arguments',
      `${field}: ${JSON.stringify(text)} is not an address such as ada@example.com.`,
    );
  });
}

export function writeMailbox({ name, address }: Mailbox): string {
  return name ? `${name} <${address}>` : address;
}
