import { route } from '@/lib/http/route';
import { Accepted, NewMessage, sendMessage } from '@/lib/runtime/messages';
import { withSession } from '@/lib/runtime/sessions';

export const POST = route(
  { summary: 'Start a run, or answer or steer the one under way', body: NewMessage, answer: Accepted },
  ({ param, body }) => withSession(param('id'), (session) => sendMessage(session, body)),
);
