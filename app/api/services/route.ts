import { z } from 'zod';
import { route } from '@/lib/http/route';
import { MailSummary, mailSummary } from '@/lib/mail/settings';
import { privateHosts, SearchSummary, searchSummary } from '@/lib/web/settings';

export const GET = route(
  {
    summary: 'Show the search service, the mail account and the private hosts that may be fetched, without their keys',
    answer: z.object({ search: SearchSummary.optional(), mail: MailSummary.optional(), hosts: z.array(z.string()) }),
  },
  () => ({ search: searchSummary(), mail: mailSummary(), hosts: privateHosts() }),
);
