import { route } from '@/lib/http/route';
import { defaultModel } from '@/lib/model';
import { providerStatus } from '@/lib/model/catalogue';
import { PROVIDERS } from '@/lib/model/providers';
import { ModelOverview } from '@/lib/model/schemas';

export const GET = route(
  { summary: 'The default model, and how each provider is set up', answer: ModelOverview },
  () => ({
    defaultModel: defaultModel(),
    fixedByEnvironment: !!process.env.REINS_MODEL,
    providers: PROVIDERS.filter(({ embedded }) => !embedded).map(providerStatus),
  }),
);
