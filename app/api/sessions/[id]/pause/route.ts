import { route } from '@/lib/http/route';
import { pauseRun } from '@/lib/runtime/decisions';
import { withSession } from '@/lib/runtime/sessions';

export const POST = route({ summary: 'Hold the run before its next round or step' }, ({ param }) =>
  withSession(param('id'), pauseRun),
);
