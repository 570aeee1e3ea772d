import { route } from '@/lib/http/route';
import { database } from '@/lib/store/database';

export const GET = route({ summary: 'Answers once Reins is ready', open: true }, async () => {
  await database();
  return { ok: true };
});
