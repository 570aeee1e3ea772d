import { z } from 'zod';
import { route } from '@/lib/http/route';
import { answerQuestion } from '@/lib/runtime/decisions';
import { withSession } from '@/lib/runtime/sessions';

export const POST = route(
  { summary: 'Answer a question, or mark a manual step done', body: z.object({ text: z.string() }) },
  async ({ param, body }) => ({
    seq: await withSession(param('id'), (session) => answerQuestion(session, param('call'), body.text)),
  }),
);
