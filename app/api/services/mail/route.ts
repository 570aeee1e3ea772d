import { route } from '@/lib/http/route';
import { MailInput, mailAccountOf, saveMailAccount } from '@/lib/mail/settings';

export const PUT = route({ summary: 'Set the mail account', body: MailInput }, ({ body }) =>
  saveMailAccount(mailAccountOf(body)),
);

export const DELETE = route({ summary: 'Forget the mail account and its password' }, () => saveMailAccount(undefined));
