// What is known of a model: from the user, its server, a check-up, and what it has refused.
import type { Protocol } from '../core/events';
import { singleton } from '../core/singleton';
import { splitModel } from './providers';
import type { Description, Extra } from './providers/provider';
import { connectionOf, isSetUp, modelSettings } from './settings';

export const RULES = 'rules';
/** `rules` reads results as data, so nothing need be compacted for it. */
const RULES_WINDOW = 1_000_000;
/** A server may be restarted with another window, or have been down. It is asked again in the background. */
const DESCRIPTION_LIFE_MS = 60_000;
const HOSTED_DESCRIPTION_LIFE_MS = 3_600_000;

export interface Traits {
  window: number;
  protocol: Protocol;
  examples?: boolean;
}

interface Learnt {
  refused: Set<Extra>;
  /** The sessions in which it refused an image. The fault may be that image's, so other sessions try again. */
  blindIn: Set<string | undefined>;
  /** Its last reply began inside a thought. */
  beginsInThought?: boolean;
  description?: Promise<Description>;
  staleAt: number;
}

const learnt = singleton('model-traits', () => new Map<string, Learnt>());

/** Kept until Reins stops or the provider's settings change. */
export function learntOf(model: string): Learnt {
  return learnt().getOrInsertComputed(model, () => ({ refused: new Set(), blindIn: new Set(), staleAt: 0 }));
}

export function forgetLearnt(): void {
  learnt().clear();
}

/** Never fails: if the server is at fault, the request that follows says how. */
export async function askServer(model: string): Promise<Description> {
  const { provider, name } = splitModel(model);
  if (!provider.local && !isSetUp(provider)) return {};
  return (await provider.describe?.(connectionOf(provider), name).catch(() => undefined)) ?? {};
}

function described(model: string, lifeMs: number): Promise<Description> {
  const known = learntOf(model);
  if (known.description && Date.now() < known.staleAt) return known.description;
  known.staleAt = Date.now() + lifeMs;
  const fresh = askServer(model);
  const old = known.description;
  if (old)
    void Promise.all([old, fresh]).then(([before, now]) => {
      known.description = Promise.resolve(now.window ? now : before);
    });
  return (known.description ??= fresh);
}

/** Only a model's first use waits for its server. */
export async function traitsOf(model: string): Promise<Traits> {
  if (model === RULES) return { window: RULES_WINDOW, protocol: 'native' };
  const { provider, name } = splitModel(model);
  const isHosted = !provider.local && provider.addresses.includes(connectionOf(provider).baseUrl);
  const server = await described(model, isHosted ? HOSTED_DESCRIPTION_LIFE_MS : DESCRIPTION_LIFE_MS);
  const { defaults, checkUps } = modelSettings();
  const checked = checkUps[model];
  const checkedProtocol = checked?.calls === 'none' ? undefined : checked?.calls;
  return {
    window: defaults[model]?.window ?? server.window ?? checked?.window ?? provider.usualWindow(name),
    protocol: defaults[model]?.protocol ?? checkedProtocol ?? server.protocol ?? 'native',
    examples: server.examples,
  };
}
