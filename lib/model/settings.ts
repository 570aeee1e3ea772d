// What the user has set for providers and models. Keys are kept apart, with the other secrets.
import { z } from 'zod';
import { RequestError } from '../core/errors';
import { savedKey, saveKey } from '../store/secrets';
import { settingsFile } from '../store/settings-file';
import type { Connection, Provider } from './providers/provider';
import { CheckUp, ModelDefaults } from './schemas';

const ModelSettings = z.object({
  chosen: z.string().optional(),
  addresses: z.record(z.string(), z.string()).default({}),
  defaults: z.record(z.string(), ModelDefaults).default({}),
  checkUps: z.record(z.string(), CheckUp).default({}),
});
type ModelSettings = z.infer<typeof ModelSettings>;

const file = settingsFile('models.json', ModelSettings);

export const modelSettings = (): ModelSettings => file.read();

export function changeSettings(change: Partial<ModelSettings>): void {
  file.write({ ...file.read(), ...change });
}

const keyName = (provider: Provider): string => `model.${provider.id}`;
const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : url);
const trimmed = (url: string): string => url.trim().replace(/(?:\/chat\/completions)?\/*$/, '');

/** The address that the user gave, on the page or in the environment. */
function givenAddress(provider: Provider): string | undefined {
  return modelSettings().addresses[provider.id] || process.env[provider.addressVariable] || undefined;
}

/** A key from the environment goes only to the provider's usual addresses, or the one set beside it. */
export function environmentKey(provider: Provider, baseUrl: string): string | undefined {
  const fromEnvironment = process.env[provider.addressVariable];
  const meantFor = fromEnvironment ? [trimmed(fromEnvironment)] : provider.addresses;
  if (!meantFor.some((address) => originOf(address) === originOf(baseUrl))) return undefined;
  return provider.keyVariables.map((name) => process.env[name]?.trim()).find(Boolean);
}

export function hasSavedKey(provider: Provider): boolean {
  return !!savedKey(keyName(provider));
}

export function connectionOf(provider: Provider): Connection {
  const baseUrl = trimmed(givenAddress(provider) ?? provider.addresses[0] ?? '');
  return { baseUrl, apiKey: savedKey(keyName(provider)) ?? environmentKey(provider, baseUrl) };
}

/** A hosted provider needs a key at its own addresses. Any other address may need none. */
export function lacksKey(provider: Provider, { baseUrl, apiKey }: Connection): boolean {
  return !provider.local && !apiKey && provider.addresses.includes(baseUrl);
}

export function isSetUp(provider: Provider): boolean {
  if (provider.embedded) return provider.embedded.isReady();
  const connection = connectionOf(provider);
  return provider.local ? !!givenAddress(provider) : !!connection.baseUrl && !lacksKey(provider, connection);
}

export function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url) && URL.canParse(url);
}

/** The connection that a change would make. A saved key does not follow the address to another host. */
export function connectionAfter(provider: Provider, change: Partial<Connection>): Connection {
  const before = connectionOf(provider);
  const baseUrl = change.baseUrl ? checkedAddress(change.baseUrl) : before.baseUrl;
  if (!baseUrl) throw new RequestError('bad_request', 'baseUrl: give the server’s address, such as https://host/v1.');
  const kept = originOf(baseUrl) === originOf(before.baseUrl) ? savedKey(keyName(provider)) : undefined;
  return { baseUrl, apiKey: change.apiKey || kept };
}

function checkedAddress(written: string): string {
  const address = trimmed(written);
  if (!isWebAddress(address))
    throw new RequestError('bad_request', 'baseUrl: write a whole address that begins with http:// or https://.');
  const { username, password, search, hash } = new URL(address);
  if (username || password || search || hash)
    throw new RequestError('bad_request', 'baseUrl: leave out any name, password, ? or #. A key has its own field.');
  return address;
}

export function saveConnection(provider: Provider, { baseUrl, apiKey }: Connection): void {
  saveKey(keyName(provider), apiKey);
  changeSettings({ addresses: { ...modelSettings().addresses, [provider.id]: baseUrl } });
}

export function forgetConnection(provider: Provider): void {
  const { chosen, addresses } = modelSettings();
  const { [provider.id]: _forgotten, ...others } = addresses;
  saveKey(keyName(provider), undefined);
  changeSettings({ addresses: others, chosen: chosen?.startsWith(`${provider.id}/`) ? undefined : chosen });
}
