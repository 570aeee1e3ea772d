import { formatCount } from '@/components/i18n/format';
import type { StoredEvent, Usage } from '@/lib/core/events';
import type { messages } from './messages';

/** Replies, summaries and the tools that call the model all count. */
export function usageOf(events: readonly StoredEvent[]): Required<Usage> {
  const total = { input: 0, output: 0, cached: 0 };
  for (const event of events) {
    if (!('usage' in event) || !event.usage) continue;
    total.input += event.usage.input;
    total.output += event.usage.output;
    total.cached += event.usage.cached ?? 0;
  }
  return total;
}

export function usageWords({ input, output, cached }: Required<Usage>, t: (typeof messages)['en']): string | undefined {
  if (!input && !output) return undefined;
  const tokens = t.tokens(formatCount(input), formatCount(output));
  return cached ? `${tokens} · ${t.cached(Math.floor((100 * cached) / input))}` : tokens;
}
