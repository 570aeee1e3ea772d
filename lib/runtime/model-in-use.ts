import type { Protocol } from '../core/events';
import type { SessionState } from '../core/state';
import { traitsOf } from '../model';

export interface ModelInUse {
  model: string;
  protocol: Protocol;
  window: number;
  examples?: boolean;
}

/** The session's model: what is known of it, what the user set, and what its refusals have shown. */
export async function modelInUse({ settings, limits }: SessionState): Promise<ModelInUse> {
  const { model, toolProtocol, contextTokens } = settings;
  const traits = await traitsOf(model);
  const learnt = limits.get(model);
  return {
    model,
    protocol: toolProtocol === 'auto' ? (learnt?.protocol ?? traits.protocol) : toolProtocol,
    window: Math.min(contextTokens ?? traits.window, learnt?.window ?? Number.POSITIVE_INFINITY),
    examples: traits.examples,
  };
}
