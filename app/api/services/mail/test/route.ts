import { route } from '@/lib/http/route';
import { MailInput, mailAccountOf } from '@/lib/mail/settings';
import { verify } from '@/lib/mail/smtp';

export const POST = route(
  { summary: 'Log in to the SMTP server with these settings, and send and save nothing', body: MailInput },
  ({ body, request }) => verify(mailAccountOf(body), request.signal),
);
