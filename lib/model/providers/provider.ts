import type { LanguageModelV4 } from '@ai-sdk/provider';
import type { Protocol } from '../../core/events';

export interface Connection {
  baseUrl: string;
  apiKey: string | undefined;
}

/** What a request can do without, once a model has refused it. */
export type Extra = 'images' | 'reasoning_summary' | 'stream_usage' | 'sampling';

export interface Target extends Connection {
  /** The model's name at its provider. */
  name: string;
  window: number;
  /** Absent for a single request, which is not worth caching. */
  sessionId: string | undefined;
  refused: ReadonlySet<Extra>;
}

/** What a server says of a model. */
export interface Description {
  window?: number;
  protocol?: Protocol;
  /** See `examples.ts`. */
  examples?: boolean;
}

/** Everything that differs between providers. To add one, write an entry and list it in `index.ts`. */
export interface Provider {
  /** The first part of a model's name. */
  id: string;
  aliases?: string[];
  label: string;
  /** Its usual base URLs, the default first. */
  addresses: string[];
  addressVariable: string;
  keyVariables: string[];
  /** Runs on the user's machine: it needs no key, and is looked for at its addresses. */
  local?: boolean;
  /** Runs inside Reins, so it has no address and no key. */
  embedded?: { isReady(): boolean };
  /** Where a key is made. */
  keyPage?: string;
  /** Used when the user has given a key and chosen no model. */
  suggested?: string;
  /** Takes earlier reasoning back as plain text. Signed reasoning goes back whatever this says. */
  returnsReasoning?: boolean;
  /** The window to assume when the server does not say. */
  usualWindow(name: string): number;
  /** Imports the provider's SDK, so that only those in use are loaded. */
  open(target: Target): Promise<LanguageModelV4>;
  list(connection: Connection): Promise<string[]>;
  describe?(connection: Connection, name: string): Promise<Description>;
}
