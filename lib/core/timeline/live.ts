import type { LiveEvent, StoredEvent } from '../events';
import { MAIN } from '../state';

/** A running command shows only its latest output, so a flood costs the page nothing. */
const OUTPUT_KEPT = 20_000;

export interface Draft {
  text: string;
  reasoning: string;
}

/** What is streaming, and not yet in the log. */
export interface Live {
  /** By agent id. */
  drafts: Record<string, Draft | undefined>;
  /** By call id. */
  outputs: Record<string, string | undefined>;
  storageFault?: string;
}

export const NOTHING_LIVE: Live = { drafts: {}, outputs: {}, storageFault: undefined };

export function applyToLive(live: Live, event: StoredEvent | LiveEvent): Live {
  const agent = event.agentId ?? MAIN;
  switch (event.type) {
    case 'text.delta':
    case 'reasoning.delta': {
      const draft = live.drafts[agent] ?? { text: '', reasoning: '' };
      const part = event.type === 'text.delta' ? 'text' : 'reasoning';
      return { ...live, drafts: { ...live.drafts, [agent]: { ...draft, [part]: draft[part] + event.text } } };
    }
    case 'output.delta': {
      const output = ((live.outputs[event.callId] ?? '') + event.text).slice(-OUTPUT_KEPT);
      return { ...live, outputs: { ...live.outputs, [event.callId]: output } };
    }
    case 'storage.failed':
      return { ...live, storageFault: event.message };
    case 'tool.finished':
      return { ...live, outputs: { ...live.outputs, [event.callId]: undefined } };
    case 'run.finished':
      return NOTHING_LIVE;
    default:
      return event.type.startsWith('model.') ? { ...live, drafts: { ...live.drafts, [agent]: undefined } } : live;
  }
}
