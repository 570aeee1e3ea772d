import { route } from '@/lib/http/route';
import { promptFor } from '@/lib/runtime/prompts';

export const GET = route({ summary: 'What the model was sent for a `model.replied` event' }, ({ param }) =>
  promptFor(param('id'), Number(param('seq'))),
);
