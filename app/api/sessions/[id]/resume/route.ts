import { route } from '@/lib/http/route';
import { resumeRun } from '@/lib/runtime/decisions';
import { withSession } from '@/lib/runtime/sessions';

export const POST = route({ summary: 'Go on after a pause or a crash' }, ({ param }) =>
  withSession(param('id'), resumeRun),
);
