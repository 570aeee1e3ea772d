import { route } from '@/lib/http/route';
import { withSession } from '@/lib/runtime/sessions';
import { Undone, UndoRequest, undo } from '@/lib/runtime/undo';

export const POST = route(
  { summary: 'Undo the changes of a run, a call or an undo', body: UndoRequest, answer: Undone },
  ({ param, body }) => withSession(param('id'), (session) => undo(session, body)),
);
