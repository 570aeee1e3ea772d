import { route } from '@/lib/http/route';
import { boot } from '@/lib/runtime/boot';

export const GET = route({ summary: 'Answers once Reins is ready', open: true }, async () => {
  await boot();
  return { ok: true };
});
