import { z } from 'zod';
import { Plan } from '@/lib/core/plan';
import { route } from '@/lib/http/route';
import { planOf } from '@/lib/memory/recipes/run-plan';
import { readRun } from '@/lib/store/events';

export const GET = route(
  { summary: 'A run’s successful calls, as a plan that is ready to run again', answer: z.object({ plan: Plan }) },
  async ({ param }) => ({ plan: planOf(await readRun(param('id'), param('run'))) }),
);
