// One live connection to one server. Loaded only when there is a server, since the SDK is large.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  type CallToolResult,
  CallToolResultSchema,
  ErrorCode,
  McpError,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { version } from '../../package.json';
import { unlessAborted } from '../core/abort';
import { messageOf, ToolError } from '../core/errors';
import type { JsonObject } from '../core/json';
import type { RunContext } from '../tools/tool';
import { ChildTransport } from './child-transport';
import type { Launch } from './launch';
import { Listed } from './tools';

/** Long enough for npx to fetch a server for the first time. Nothing else waits as long for it. */
const START_TIMEOUT_MS = 60_000;
/** Counted from a call's last report of progress. */
const CALL_TIMEOUT_MS = 60_000;
const MAX_CALL_MS = 10 * 60_000;
/** A list longer than either of these does not end. */
const MAX_PAGES = 1000;
const MAX_TOOLS = 20_000;
const SHOWN_LOG_LINES = 12;

/** The SDK's own schema refuses a whole list for one odd tool. */
const Page = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

export interface Listeners {
  listed(tools: Listed[]): void;
  lost(reason: string): void;
}

export class Connection {
  private readonly client = new Client({ name: 'reins', version });
  private readonly transport: Transport;
  private listing: Promise<void> = Promise.resolve();
  private listQueued = false;

  constructor(
    launch: Launch,
    private readonly listeners: Listeners,
  ) {
    const Remote = launch.transport === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport;
    this.transport =
      launch.transport === 'stdio'
        ? new ChildTransport(launch)
        : new Remote(new URL(launch.url), { requestInit: { headers: launch.headers } });
    this.client.setNotificationHandler(ToolListChangedNotificationSchema, () => this.relist());
  }

  /** What the server calls itself. */
  get title(): string | undefined {
    const server = this.client.getServerVersion();
    return server && `${server.name} ${server.version}`;
  }

  /** Never throws: it ends in `listed` or `lost`. */
  async open(): Promise<void> {
    const deadline = AbortSignal.timeout(START_TIMEOUT_MS);
    try {
      await unlessAborted(this.client.connect(this.transport), deadline);
      // Not before: a failed handshake closes too, and its own error says more.
      this.client.onclose = () => this.listeners.lost(this.explain('It closed the connection.'));
      await unlessAborted(this.relist(), deadline);
    } catch (error) {
      this.listeners.lost(
        this.explain(deadline.aborted ? `It did not answer in ${START_TIMEOUT_MS / 1000} s.` : error),
      );
    }
  }

  close(): void {
    this.client.close().catch(() => {});
  }

  /** Gives nothing if the server has forgotten this session, as after its restart, and so did not take the call. */
  async call(name: string, args: JsonObject, { signal, progress }: RunContext): Promise<CallToolResult | undefined> {
    // The SDK never removes its listener, and would cancel finished calls when the run is stopped.
    const stop = new AbortController();
    const abort = (): void => stop.abort(signal.reason);
    signal.throwIfAborted();
    signal.addEventListener('abort', abort);
    try {
      return await this.client.request(
        { method: 'tools/call', params: { name, arguments: args } },
        CallToolResultSchema,
        {
          signal: stop.signal,
          timeout: CALL_TIMEOUT_MS,
          resetTimeoutOnProgress: true,
          maxTotalTimeout: MAX_CALL_MS,
          onprogress: ({ progress: done, total, message }) => progress(`${message ?? `${done}/${total ?? '?'}`}\n`),
        },
      );
    } catch (error) {
      signal.throwIfAborted();
      if (!this.isForgotten(error)) throw this.failureOf(error);
      this.listeners.lost('It no longer knows this session.');
      return undefined;
    } finally {
      signal.removeEventListener('abort', abort);
    }
  }

  /** The protocol says 404. Many servers say 400. */
  private isForgotten(error: unknown): boolean {
    return (
      !!this.transport.sessionId && error instanceof StreamableHTTPError && (error.code === 404 || error.code === 400)
    );
  }

  private failureOf(error: unknown): ToolError {
    if (error instanceof z.core.$ZodError) return new ToolError('failed', 'The server’s answer is not a tool result.');
    if (error instanceof McpError && error.code === ErrorCode.RequestTimeout)
      return new ToolError('timeout', 'The server did not answer in time. The call may still have taken effect.');
    // Servers use the code of a closed connection for errors of their own.
    if (error instanceof McpError && this.client.transport) return new ToolError('failed', error.message);
    const reason = this.explain(error);
    this.listeners.lost(reason);
    return new ToolError(
      'failed',
      `The server was lost during the call, which may or may not have taken effect. ${reason}`,
    );
  }

  /** One listing at a time, and at most one waiting, however often the server says that its tools changed. */
  private relist(): Promise<void> {
    if (this.listQueued) return this.listing;
    this.listQueued = true;
    this.listing = this.listing.then(async () => {
      this.listQueued = false;
      await this.list().then(this.listeners.listed, (error: unknown) => this.listeners.lost(this.explain(error)));
    });
    return this.listing;
  }

  private async list(): Promise<Listed[]> {
    const tools: Listed[] = [];
    if (!this.client.getServerCapabilities()?.tools) return tools;
    let cursor: string | undefined;
    for (let pages = 0; pages < MAX_PAGES && tools.length <= MAX_TOOLS; pages++) {
      const page = await this.client.request({ method: 'tools/list', params: { cursor } }, Page);
      for (const tool of page.tools) {
        const { data } = Listed.safeParse(tool);
        if (data) tools.push(data);
      }
      if (!page.nextCursor) return tools;
      cursor = page.nextCursor;
    }
    throw new Error('Its list of tools does not end.');
  }

  private explain(error: unknown): string {
    if (this.transport instanceof ChildTransport) {
      const printed = this.transport.log
        .trim()
        .split('\n')
        .filter((line) => !/^\s+at /.test(line));
      return [this.transport.ending ?? messageOf(error), ...printed.slice(-SHOWN_LOG_LINES)].join('\n').trim();
    }
    const { code, cause } = error as { code?: unknown; cause?: unknown };
    if (code === 401 || code === 403)
      return `It refused access (${code}). Put a token in "headers"; signing in with OAuth is not supported.`;
    if (code === 404 || code === 405)
      return `It answered ${code}. Check the "url"; an older server needs "type": "sse".`;
    return cause
      ? `It cannot be reached: ${messageOf(cause) || (cause as NodeJS.ErrnoException).code}`
      : messageOf(error);
  }
}
