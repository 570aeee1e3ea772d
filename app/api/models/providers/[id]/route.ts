import { route } from '@/lib/http/route';
import { providerStatus } from '@/lib/model/catalogue';
import { providerNamed } from '@/lib/model/providers';
import { ConnectionChange, ProviderStatus } from '@/lib/model/schemas';
import { connectionAfter, forgetConnection, saveConnection } from '@/lib/model/settings';
import { forgetLearnt } from '@/lib/model/traits';

export const PUT = route(
  { summary: 'Save a provider’s key and address', body: ConnectionChange, answer: ProviderStatus },
  ({ body, param }) => {
    const provider = providerNamed(param('id'));
    saveConnection(provider, connectionAfter(provider, body));
    forgetLearnt();
    return providerStatus(provider);
  },
);

export const DELETE = route({ summary: 'Forget a provider’s saved key and address' }, ({ param }) => {
  forgetConnection(providerNamed(param('id')));
  forgetLearnt();
});
