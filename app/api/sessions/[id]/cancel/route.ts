import { route } from '@/lib/http/route';
import { cancelRun } from '@/lib/runtime/decisions';
import { withSession } from '@/lib/runtime/sessions';

export const POST = route({ summary: 'Stop the run' }, ({ param }) => withSession(param('id'), cancelRun));
