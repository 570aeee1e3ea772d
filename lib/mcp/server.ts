// The life of one configured server: started, lost, started again when one of its tools is next called.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { unlessAborted } from '../core/abort';
import { isToolError, messageOf, ToolError } from '../core/errors';
import { type JsonObject, mapStrings, sameJson } from '../core/json';
import { enabled, putModule, removeModule } from '../tools/catalogue';
import { warmSearch } from '../tools/search';
import type { RunContext } from '../tools/tool';
import type { Connection } from './connection';
import { type Launch, launchOf } from './launch';
import { guardSecrets } from './secrets';
import { type Listed, mcpTool } from './tools';

const MAX_ERROR_CHARS = 1500;

export const moduleIdOf = (server: string): string => `mcp:${server}`;

export class Server {
  status: 'starting' | 'ready' | 'failed' | 'off' = 'off';
  error?: string;
  title?: string;
  launch?: Launch;
  /** Settles when the latest start has, either way. */
  started: Promise<void> = Promise.resolve();
  startedAt = 0;

  private connection?: Connection;
  private listed: Listed[] = [];
  private hide = (text: string): string => text;
  /** Counts starts and stops, so that late news of an earlier connection is ignored. */
  private attempt = 0;

  constructor(
    readonly name: string,
    readonly entry: unknown,
  ) {}

  start(): void {
    this.disconnect('starting');
    const { attempt } = this;
    this.startedAt = Date.now();
    this.started = this.connect(attempt).catch((error: unknown) => this.lose(attempt, messageOf(error)));
  }

  stop(): void {
    this.disconnect('off');
    removeModule(moduleIdOf(this.name));
  }

  private disconnect(status: Server['status'], error?: string): void {
    this.attempt++;
    this.status = status;
    this.error = error;
    this.connection?.close();
    this.connection = undefined;
  }

  private lose(attempt: number, reason: string): void {
    if (attempt === this.attempt) this.disconnect('failed', this.hide(reason).slice(0, MAX_ERROR_CHARS));
  }

  private async connect(attempt: number): Promise<void> {
    const launch = launchOf(this.entry);
    this.launch = launch;
    this.hide = guardSecrets(launch);
    const { Connection } = await import('./connection');
    if (attempt !== this.attempt) return;
    this.connection = new Connection(launch, {
      listed: (tools) => attempt === this.attempt && this.publish(tools, launch),
      lost: (reason) => this.lose(attempt, reason),
    });
    await this.connection.open();
  }

  private publish(listed: Listed[], launch: Launch): void {
    const { name } = this;
    this.status = 'ready';
    this.title = this.connection?.title;
    this.listed = [...new Map(listed.map((one) => [one.name, one])).values()];
    const tools = this.listed.map((one) => mcpTool(one, { name, launch, call: this.call }));
    putModule({ id: moduleIdOf(name), name, description: '', source: 'mcp', tools });
    warmSearch(enabled().tools);
  }

  private readonly call = async (approved: Listed, args: JsonObject, context: RunContext): Promise<CallToolResult> => {
    const result = (await this.offer(approved, args, context)) ?? (await this.offer(approved, args, context));
    if (!result) throw new ToolError('failed', `The MCP server ${this.name} refused the call, in a new session too.`);
    return result;
  };

  private async offer(approved: Listed, args: JsonObject, context: RunContext): Promise<CallToolResult | undefined> {
    if (this.status === 'failed') this.start();
    await unlessAborted(this.started, context.signal);
    if (!this.connection)
      throw new ToolError('failed', `The MCP server ${this.name} is not running. ${this.error ?? ''}`.trim());
    if (!this.listed.some((current) => current.name === approved.name && sameJson(current, approved)))
      throw new ToolError('conflict', 'The server has changed this tool, so it was not called. Look it up again.');
    try {
      return mapStrings(await this.connection.call(approved.name, args, context), this.hide) as
        | CallToolResult
        | undefined;
    } catch (error) {
      throw isToolError(error) ? new ToolError(error.code, this.hide(error.message)) : error;
    }
  }
}
