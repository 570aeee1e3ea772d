import { z } from 'zod';
import { route } from '@/lib/http/route';
import { availableModels } from '@/lib/model/catalogue';
import { ModelGroup } from '@/lib/model/schemas';

export const GET = route(
  {
    summary: 'The models of the providers that are set up, and of local servers that are running',
    answer: z.object({ groups: z.array(ModelGroup) }),
  },
  async () => ({ groups: await availableModels() }),
);
