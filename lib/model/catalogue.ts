// Which providers and models the user has.
import { faultOf } from './faults';
import { PROVIDERS } from './providers';
import type { Connection, Provider } from './providers/provider';
import type { ModelGroup, ProviderStatus } from './schemas';
import { changeSettings, connectionOf, hasSavedKey, isSetUp, modelSettings } from './settings';

export function providerStatus(provider: Provider): ProviderStatus {
  const { id, label, local = false, addresses, keyPage } = provider;
  const { baseUrl, apiKey } = connectionOf(provider);
  const key = hasSavedKey(provider) ? 'saved' : apiKey ? 'environment' : 'none';
  const saved = id in modelSettings().addresses;
  return { id, label, local, baseUrl, addresses, keyPage, key, setUp: isSetUp(provider), saved };
}

/** A provider that cannot list its models still offers the suggested one, and says what went wrong. */
export async function modelsAt(provider: Provider, connection: Connection): Promise<ModelGroup> {
  const { id, label, local = false, suggested } = provider;
  const group = (names: string[], problem?: string): ModelGroup => ({
    provider: id,
    label,
    local,
    models: [...new Set(names)].map((name) => `${id}/${name}`),
    problem,
  });
  try {
    const names = await provider.list(connection);
    return group(suggested && names.includes(suggested) ? [suggested, ...names] : names);
  } catch (error) {
    const isUsual = suggested && provider.addresses.includes(connection.baseUrl);
    return group(isUsual ? [suggested] : [], faultOf(error, { provider, baseUrl: connection.baseUrl }).message);
  }
}

/** The models of each provider that is set up, and of each local server that is running. */
export async function availableModels(providers: readonly Provider[] = PROVIDERS): Promise<ModelGroup[]> {
  const groups = await Promise.all(
    providers.map((provider) => (isSetUp(provider) ? modelsAt(provider, connectionOf(provider)) : discover(provider))),
  );
  return groups.filter((group) => group !== undefined);
}

async function discover(provider: Provider): Promise<ModelGroup | undefined> {
  if (!provider.local || process.env.REINS_DISCOVER === 'off') return undefined;
  for (const baseUrl of provider.addresses) {
    // No key is sent: anything might be listening on these ports.
    const group = await modelsAt(provider, { baseUrl, apiKey: undefined });
    if (group.problem) continue;
    if (baseUrl !== provider.addresses[0])
      changeSettings({ addresses: { ...modelSettings().addresses, [provider.id]: baseUrl } });
    return group;
  }
  return undefined;
}
