// When a prompt must shrink, and what is kept of it. Every threshold is a share of the window.
import type { Message } from './prompt';
import { clipToTokens, estimateTokens } from './tokens';
import { compacted, promptOf, promptTokens, type Transcript, tokensIn } from './transcript';

/** The rest is for the reply. */
const FULL = 0.8;
/** Compaction voids the provider's cache, so it must free enough to be rare. */
const ROOMY = 0.6;
const RECENT = 0.25;
const EARLIER_REQUESTS = 0.05;
const LINE_TOKENS = 60;

export interface Compaction {
  upTo: number;
  /** What a summary must stand for. Absent where dropping old results is enough. */
  summarise?: Message[];
}

export function compactionFor(transcript: Transcript, window: number): Compaction | undefined {
  const tokens = promptTokens(transcript);
  if (tokens <= FULL * window) return undefined;
  const { messages } = promptOf(transcript);
  const size = (some: Message[]): number => tokensIn(some) * transcript.scale;
  const fixed = tokens - size(messages);

  let upTo = recentFrom(messages, (RECENT * window) / transcript.scale);
  const latest = messages.findLastIndex((message) => message.role === 'user' && message.said !== undefined);
  // Even the last round is too long, as after a change to a smaller model.
  if (fixed + size(messages.slice(upTo)) > FULL * window)
    upTo = latest > upTo ? latest : latest === upTo ? upTo : messages.length;
  if (fixed + size(compacted(messages, { upTo })) <= ROOMY * window) return { upTo };
  const old = messages.slice(0, upTo);
  return size(old) > 2 * summaryTokens(window) ? { upTo, summarise: old } : undefined;
}

export const summaryTokens = (window: number): number => Math.min(2000, Math.floor(window / 16));

/** Where the messages that stay whole begin. It never parts a call from its result, and keeps at least the last round. */
function recentFrom(messages: Message[], budget: number): number {
  const reply = messages.findLast((message) => message.role === 'assistant');
  // The results of its last calls are yet to be read, even if the user has spoken since.
  let from = messages.findLastIndex(
    (message) => message === reply || (!reply?.calls.length && message.role === 'user' && message.said),
  );
  let spent = tokensIn(messages.slice(from));
  for (let index = from - 1; index >= 0; index--) {
    spent += tokensIn(messages.slice(index, index + 1));
    if (spent > budget) break;
    if (messages[index]?.role !== 'tool') from = index;
  }
  return Math.max(from, 0);
}

/** `messages` as plain text of at most `tokens`, each cut alike. */
export function digestOf(messages: Message[], tokens: number): string {
  const share = Math.max(LINE_TOKENS, Math.floor(tokens / messages.length));
  const lines = messages.map((message, index) => {
    const calls = message.role === 'assistant' ? message.calls : [];
    const text = [message.text, ...calls.map(({ tool, args }) => `${tool} ${JSON.stringify(args)}`)].join('\n').trim();
    // The first may be an earlier summary.
    return `${message.role}: ${clipToTokens(text, index === 0 ? Math.max(share, tokens / 4) : share)}`;
  });
  const [first = '', ...rest] = lines;
  return `${first}\n${clipToTokens(rest.join('\n'), Math.max(0, tokens - estimateTokens(first)), 'tail')}`;
}

/** A summary, followed by the user's words that it replaces: this run's whole, and the latest earlier ones. */
export function withRequests(summary: string, transcript: Transcript, upTo: number, window: number): string {
  const kept = new Set(promptOf(transcript).messages.slice(upTo));
  const runId = transcript.said.at(-1)?.runId;
  const gone = transcript.said.filter(({ message }) => !kept.has(message));
  const earlier = gone.flatMap((told) => (told.runId === runId ? [] : [told.message.said])).join('\n---\n');
  const current = gone.flatMap((told) => (told.runId === runId ? [told.message.text] : [])).join('\n');
  return [
    `Earlier messages were replaced by this summary:\n${summary}`,
    earlier && `The user's earlier requests:\n${clipToTokens(earlier, EARLIER_REQUESTS * window, 'tail')}`,
    current && `The request that you are working on, word for word:\n${current}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
